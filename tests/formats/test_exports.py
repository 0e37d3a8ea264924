import random
from dataclasses import replace

import pytest
from hypothesis import example, given, strategies

from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.formats.files import match_warnings, read_match, write_match
from bgcore.rules import VARIANTS, Match, Settings
from bgcore.rules.match import Details, GameLog, Note
from tests.formats.matches import CLUB, RECORD, boards, fewer_examples, matches, results
from tests.games import random_action

KINDS = pytest.mark.parametrize("kind", ["mat", "sgf"])
FORGERIES = [
    "x : 5  y",
    "a\n Game 2\n",
    '"]\n; [Crawford "Off',
    '[Crawford "Off"]',
    "]RE[W+9]C[\\",
    "(;FF[4]GM[1])",
    '{"format"',
    "> # ;",
    "1) 31",
    "5 point match",
    "Set Pos=-A-----------------o------/0",
    "\x1b[2J\r\u2028",
]


@KINDS
@fewer_examples
@given(match=matches("standard"))
def test_any_match_comes_back_with_its_plays_and_scores(kind, match):
    again = read_match(write_match(match, kind).text)
    assert (boards(again), results(again)) == (boards(match), results(match))
    if not match.settings.automatic_doubles:
        assert match_warnings(again) == []
        assert replace(again.settings, beavers=match.settings.beavers) == match.settings
        assert again.game.cube == match.game.cube or match.game.result or match.game.resignation


@KINDS
@pytest.mark.parametrize("rest", ["1:1:-1:31", "1:-1:-1:D", "0:0:-1:00", "0:0:1:B", "0:0:1:R"])
def test_a_game_from_a_set_up_comes_back(kind, rest):
    game = parse_position(f"aBB---C--A--------bc--dd--:{rest}:2:1:2:0:10")
    match, chance = Match(game.settings, games=(GameLog(game),)), random.Random(1)
    while not match.game.result:
        match = match.apply(random_action(match.game, chance))
    again = read_match(write_match(match, kind).text)
    assert (boards(again), results(again)) == (boards(match), results(match))
    assert match_warnings(again) == []


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
@pytest.mark.parametrize("text", FORGERIES)
def test_no_name_or_comment_can_forge_a_file(kind, text):
    check_that_text_stays_text(kind, text)


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
@given(text=strategies.text())
@example(text="x" * 5000)
def test_any_text_stays_text(kind, text):
    check_that_text_stays_text(kind, text)


def check_that_text_stays_text(kind, text):
    clean = read_match(CLUB)
    match = replace(clean, players=(text, text), details=Details(*[text] * len(Details._fields)))
    match = match.with_log(replace(match.games[-1], comments=(Note(0, text), Note(2, text))))
    export = write_match(match, kind)
    again = read_match(export.text)
    assert (again.settings, boards(again)) == (clean.settings, boards(clean))
    assert (results(again), match_warnings(again)) == (results(clean), [])
    assert again.players == match.players or "is written as" in str(export.left_out)


@KINDS
def test_names_and_details_are_kept(kind):
    match = replace(read_match(CLUB), players=("<img src=x onerror=alert(1)>", "O'Neil (2) 李"))
    again = read_match(write_match(match, kind).text)
    assert (again.players, again.details) == (match.players, match.details)


def test_an_sgf_file_keeps_comments_and_a_mat_file_says_that_it_does_not():
    match = read_match(CLUB)
    assert read_match(write_match(match, "sgf").text) == match
    assert write_match(match, "sgf").left_out == ()
    assert write_match(match, "mat").left_out == ("A .mat file does not hold comments on moves.",)


@pytest.mark.parametrize(
    ("kind", "own"), [("mat", ["centred cube"]), ("sgf", ["stake", "beaver rule", "illegal plays"])]
)
def test_what_a_format_leaves_out_is_said(kind, own):
    match = read_match(RECORD)
    export = write_match(match, kind)
    shared = ["touch-move", "automatic", "resignations", "never made", "seeds", "warnings"]
    assert [word for word in shared + own if word not in str(export.left_out)] == []
    assert results(read_match(export.text)) == results(match)


@KINDS
@pytest.mark.parametrize("variant", ["dutch", "acey-deucey", "acey-deucey-bar-first"])
def test_other_rule_sets_are_refused(kind, variant):
    with pytest.raises(FormatError, match=f"cannot hold the rule set {VARIANTS[variant].title}"):
        write_match(Match(Settings(VARIANTS[variant])), kind)
