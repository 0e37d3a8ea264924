import pytest

from bgcore.errors import FormatError
from bgcore.formats import format_position
from bgcore.formats.actions import format_entry
from bgcore.formats.files import match_warnings, read_match
from bgcore.rules.match import Note

ROOT = "(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]"


def actions(text):
    return [format_entry(entry) for entry in read_match(text).games[-1].entries]


def test_names_comments_and_details_lose_their_escapes():
    match = read_match(rf"{ROOT}PW[a\]b]PB[c\\]EV[Club\{chr(10)} night];W[31hefe]C[(;good)])")
    assert (match.players, match.details.event) == (("a]b", "c\\"), "Club night")
    assert match.games[0].comments == (Note(2, "(;good)"),)


def test_black_counts_the_letters_backwards_and_analysis_is_skipped():
    text = f"{ROOT};B[31qtst]A[0][qtst E ver 3 0.5]LU[0.1];W[65xrrm]XY[?])"
    assert actions(text) == ["roll 1 3", "move 8/5 6/5", "roll 6 5", "move 24/18 18/13"]


def test_only_the_first_variation_is_followed():
    text = f"{ROOT};W[31hefe](;B[65aggl](;W[double])(;W[21mkfe]))(;B[42qusu]))"
    assert actions(text)[2:] == ["roll 6 5", "move 24/18 18/13", "double"]


def test_answering_doubles_are_beavers_and_raccoons():
    text = f"{ROOT}RE[W+8R];W[31hefe];B[double];W[double];B[double];W[take])"
    assert actions(text)[2:] == ["double", "beaver", "raccoon", "take", "resign 1", "accept"]


def test_a_set_up_before_the_first_play_is_the_start():
    match = read_match(f"{ROOT};PL[W]DI[31];PL[B]AE[a:y]AW[f][y]AB[x][x];CV[2];CP[w];PL[B]DI[65])")
    assert format_position(match.game) == "standard:1x2:bar,6:65:cube=2:owner=opponent"
    assert (len(match.games[0].entries), match_warnings(match)) == (1, [])


def test_a_set_up_in_the_middle_is_one_entry_with_a_warning():
    text = f"{ROOT};W[31hefe];PL[B]DI[11];AE[a:y]AW[f]AB[x];CV[4];PL[W])"
    assert actions(text)[2:] == ["roll 1 1", "setup 0 standard:6:1:cube=4"]
    assert match_warnings(read_match(text)) == [
        "Game 1, move 2: The position is changed, with White on roll."
    ]


def test_dice_that_are_set_and_then_played_are_rolled_once():
    assert actions(f"{ROOT};PL[B]DI[31];B[31qtst])") == ["roll 1 3", "move 8/5 6/5"]


def test_the_rules_are_read():
    root = "(;GM[6]MI[length:5][ws:4][bs:4]RU[Crawford:CrawfordGame])"
    assert read_match(root).game.crawford
    assert read_match(f"{ROOT}RU[Jacoby])").settings.jacoby
    assert not read_match(f"{ROOT}RU[NoCube])").settings.cube


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;FF[4]GM[1]SZ[19];B[pd])", "no backgammon"),
        (f"{ROOT}\n;W[31hefe]\n;B[4", "cut off in line 3"),
        (f"{ROOT};W[31hefe]", "cut off"),
        ("(;GM[6]MI[length:seven])", "“length” cannot be “seven”"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(FormatError, match=message):
        read_match(text)
