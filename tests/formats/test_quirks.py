"""What some programs leave unsaid in .mat and .sgf files, or say in their own way."""

import pytest

from bgcore.formats import format_position
from bgcore.formats.files import match_warnings, read_match, write_match

ONE_WAY_IN = "; Set Pos=-------------------bbbbb-A/0"


def mat(*rows, headers="", length=3):
    lines = [row if isinstance(row, str) else f"  1) {row[0]:28}{row[1]}" for row in rows]
    return "\n".join([f"{headers}\n {length} point match\n Game 1\n A : 0       B : 0", *lines])


def sgf(nodes):
    return f"(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]RU[Crawford]{nodes})"


def test_a_forced_play_that_is_not_written_was_made():
    match = read_match(mat(ONE_WAY_IN, ("61:", "21: 6/4 6/5")))
    assert (match.game.side(0)[18], match_warnings(match)) == (1, [])


@pytest.mark.parametrize(
    "rows", [(ONE_WAY_IN, ("61: Cannot Move", "21: 6/4 6/5")), (("61:", "21: 6/4 6/5"),)]
)
def test_no_play_is_made_up_where_there_was_a_choice_or_the_file_denies_it(rows):
    assert match_warnings(read_match(mat(*rows))) == [
        "Game 1, move 1: A plays 6-1 illegally: no move."
    ]


def test_a_forced_play_before_a_resignation_was_not_made():
    assert read_match(mat(ONE_WAY_IN, ("61:", "Wins 1 point"))).games[0].plays == 0


@pytest.mark.parametrize(
    ("row", "headers", "variant"),
    [
        (("43: 24/20 23/20", "65: 24/18 23/18"), "", "nackgammon"),
        (("43: 24/20 23/20", "65: 24/18 23/18"), '; [Variation "Backgammon"]', "standard"),
        (("43: 24/20 22/19", "65: 24/13"), "", "standard"),
    ],
)
def test_nackgammon_shows_in_its_plays(row, headers, variant):
    assert read_match(mat(row, headers=headers)).settings.variant.name == variant


@pytest.mark.parametrize(
    ("stated", "stake"), [("5.00", 5), ("0,50", 0.5), ("$2", 2), ("0.125 EUR", 0.125), ("-1", None)]
)
def test_the_stake(stated, stake):
    match = read_match(mat(("31: 8/5 6/5", ""), headers=f'; [Stake "{stated}"]', length=0))
    assert match.settings.stake == stake
    assert read_match(write_match(match, "mat").text).settings.stake == stake


@pytest.mark.parametrize(("stated", "length", "limit"), [(64, 0, 64), (1024, 0, 0), (64, 3, 0)])
def test_the_cubes_limit(stated, length, limit):
    text = mat(("31: 8/5 6/5", ""), headers=f'; [CubeLimit "{stated}"]', length=length)
    assert read_match(text).settings.cube_limit == limit


def test_a_winner_is_not_guessed():
    match = read_match(mat(("65: 24/13", "21: 6/4 6/5"), "Wins 1 point"))
    assert (match.game.result, match.score) == (None, (0, 0))


@pytest.mark.parametrize(
    ("set_up", "sides"),
    [
        ("AE[a:x]AW[a][a][y]AB[x]", "bar,1x2:1"),
        ("AE[a:y]AW[a:c][f]AB[x:w]", "6,3,2,1:2,1"),
        ("AE[a:l][m:y]AW[a]AB[x]", "1:1"),
        ("AE[x][a]AW[t]AB[y]", "20,13x5,8x3,6x5:bar,13x5,8x3,6x5"),
    ],
)
def test_an_sgf_set_up(set_up, sides):
    match = read_match(sgf(f";PL[W]{set_up}"))
    assert (format_position(match.game), match_warnings(match)) == (
        f"standard:{sides}:length=5",
        [],
    )


@pytest.mark.parametrize(
    ("nodes", "score"),
    [
        ("RE[W+1Resign];W[31hefe];B[resign:1];W[accept]", (1, 0)),
        (";W[31hefe];W[resign:2];B[accept]", (0, 2)),
        (";W[31hefe];B[resign:1];W[reject];B[42qusu]", (0, 0)),
    ],
)
def test_resignations_in_words(nodes, score):
    match = read_match(sgf(nodes))
    assert (match.score, match_warnings(match)) == (score, [])
