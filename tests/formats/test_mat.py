import re

import pytest

from bgcore.errors import FormatError
from bgcore.formats.actions import format_entry
from bgcore.formats.files import match_warnings, read_match, write_match
from bgcore.rules import Phase
from bgcore.rules.match import Details, Note
from tests.formats.matches import CLUB, results

OPENING = ("31: 8/5 6/5", "42: 8/4 6/4")


def mat(*rows, length=0, above=""):
    """A game of these rows: pairs of entries, or whole lines."""
    lines = [
        row if isinstance(row, str) else f"{number:3}) {row[0]:<30} {row[1]}"
        for number, row in enumerate(rows, 1)
    ]
    head = f"{above}\n {length} point match\n\n Game 1\n Left : 0{' ' * 26}Right : 0\n"
    return head + "\n".join(lines) + "\n"


def actions(match):
    return [format_entry(entry) for entry in match.games[-1].entries]


def test_the_sample():
    match = read_match(CLUB)
    assert match.players == ("Weiß", "Black Knight")
    assert results(match) == (3, [([0, 0], 1, 2), ([0, 2], 0, 1), ([1, 2], 1, 1)], [1, 3])
    assert [log.plays for log in match.games] == [7, 3, 2]
    assert [log.start.crawford for log in match.games] == [False, True, False]
    assert match.details == Details("Club night", "", "2025-03-14", comment=match.details.comment)
    assert match.details.comment == "Written down at the board."
    assert match.games[0].comments == (Note(12, "A lucky hit."),)
    assert match_warnings(match) == []


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("Doubles => 2", "Beavers => 4"), ("65: 24/13", "")], "double, beaver, take, roll"),
        (
            [("Doubles => 2", "Beavers => 4"), ("Beavers => 8", ""), ("65: 24/13", "")],
            "double, beaver, raccoon, take, roll",
        ),
        ([("Doubles => 2", "Beavers => 4"), ("Drops", "Wins 2 points")], "double, beaver, pass"),
        ([("Doubles => 2", "Beavers => 4"), ("", "Wins 4 points")], "double, beaver, take, resign"),
        ([("Resigns", ""), " " * 6 + "Wins 2 points"], "resign 2, accept"),
        ([("Losses 3 point", "Wins 3 point"), ("", "")], "resign 3, accept"),
        ([("65:", "Wins 1 point")], "roll 6 5, resign 1, accept"),
        ([("65: ???", "Wins 1 point")], "roll 6 5, resign 1, accept"),
        ([("Wins 2 points", "")], "result 0 2"),
        ([("Resign gammon", "Rejects"), ("65: 24/18/13!", "")], "roll 6 5, move 24/18 18/13"),
        (["  2) 65: 24/18", "18/13"], "roll 6 5, move 24/18 18/13"),
        (["  2) 65: 24/13    2)  Wins 1 point"], "roll 6 5, move 24/18 18/13, resign 1"),
    ],
)
def test_what_is_unusual_but_no_fault(rows, expected):
    match = read_match(mat(OPENING, *rows))
    assert ", ".join(actions(match)[4:]).startswith(expected)
    assert match_warnings(match) == []


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ([("65: 13/8 6/8", "")], "move 3: Left plays 6-5 illegally: 13/8 6/8."),
        ([("65: Cannot Move", "21: 13/10")], "move 3: Left plays 6-5 illegally: no move."),
        ([("", "21: 13/10")], "move 3: A play is missing: Right is on roll again."),
        ([("42: 8/4 6/4 ?x", "")], "move 3: “8/4 6/4 ?x” could not be read and was skipped."),
        ([("65: 24/13", "00: 1/0")], "move 4: “00: 1/0” could not be read and was skipped."),
        ([("Takes", "")], "move 3: An entry was skipped. There is no double to answer."),
        ([("Doubles => 2", ""), ("65: 24/13", "")], "move 3: The double has no answer"),
        ([("Wins 7 points", "")], "move 2: The file scores 7 for Left, where the rules give 3."),
        ([("65: 24/13", "65: 24/13 24/13"), ("", "")], "move 4: Right plays 6-5 illegally"),
        (["Wins 1 point"], "move 3: The file does not show who won, so"),
    ],
)
def test_a_fault_opens_with_a_warning_that_outlasts_the_record(rows, warning):
    match = read_match(mat(OPENING, *rows))
    (found,) = match_warnings(match)
    assert found.startswith(f"Game 1, {warning}")
    assert match_warnings(read_match(write_match(match, "json").text)) == [found]


def test_a_phantom_copy_of_the_last_play_leaves_the_board_alone():
    board = "; Set Pos=-ABA-------------------ab-/0"
    match = read_match(mat(board, ("22: 3/1 2/0 2/0 1/0",) * 2, "      Wins 1 point"))
    assert actions(match)[2] == "phantom 2 2 move 3/1 2/off 2/off 1/off"
    assert match.game.side(1) == match.games[0].start.side(1)
    assert (match.games[0].plays, match.score) == (2, (1, 0))


def test_snowies_illegal_play_gives_the_position():
    points = "-2;0;0;0;0;5;0;3;0;0;0;-4;5;0;0;0;-4;0;-5;0;0;0;0;2"
    entry = f"21: Illegal play (0;0;1;0;0;Wins 1 point;R;0;0;0;1;0;0;{points};0;4;2;)"
    match = read_match(mat((entry, "42: 8/4 6/4")))
    assert actions(match)[1:] == ["illegal move 13/8", "roll 4 2", "move 8/4 6/4"]


def test_a_game_without_its_result_takes_it_from_the_next_score():
    match = read_match(re.sub(".*Wins 1 point\n", "", CLUB))
    assert results(match) == results(read_match(CLUB))


def test_a_score_that_jumps_is_kept():
    match = read_match(CLUB.replace("Weiß : 1", "Weiß : 2"))
    assert match.score == (2, 3)
    assert match_warnings(match) == [
        "Game 3, move 1: The file gives the score as 2-2, but the games before make it 1-2."
    ]


def test_a_double_in_the_crawford_game_stands():
    text = CLUB.replace("55: ????", " Doubles => 2\n  3)  Takes").replace("1 point\n", "2 pts\n")
    assert (
        "Game 2, move 4: Black Knight doubles to 2 against" in match_warnings(read_match(text))[0]
    )
    assert "against" not in str(match_warnings(read_match(f'; [Crawford "Off"]\n{text}')))


def test_players_may_change_columns_between_games():
    second = (
        " Game 2\n Right : 0                     Left : 1\n  1) 31: 8/5 6/5\n      Wins 2 points"
    )
    assert read_match(mat(OPENING, ("Wins 1 point", ""), second)).score == (1, 2)


def test_a_score_line_without_a_gap():
    assert read_match(re.sub(r": (\d) +Black", r": \1Black", CLUB)) == read_match(CLUB)


def test_a_fragment_of_the_score_line_in_the_first_row():
    match = read_match(mat(("Left : 0", "31: 8/5 6/5")))
    assert (actions(match)[0], match_warnings(match)) == ("roll 1 3", [])


def test_the_jacoby_rule_and_automatic_doubles_show_without_a_header():
    gammon = read_match(
        mat("; Set Pos=-A-----------------o------/0", ("21: 1/0", ""), " Wins 1 pt")
    )
    assert (gammon.settings.jacoby, match_warnings(gammon)) == (True, [])
    doubled = read_match(mat(OPENING, ("Doubles => 4", "Drops"), "      Wins 2 points"))
    assert (doubled.games[0].start.cube.value, match_warnings(doubled)) == (2, [])


def test_an_unfinished_game_can_be_played_on():
    game = read_match(mat(OPENING, ("65:", ""), length=5)).game
    assert (game.phase, game.turn, game.dice) == (Phase.MOVE, 0, (6, 5))


def test_a_missing_length_is_said_and_two_matches_are_refused():
    assert "no match length" in match_warnings(read_match(CLUB.replace("3 point match", "")))[0]
    with pytest.raises(FormatError, match="more than one match"):
        read_match(CLUB + CLUB)
