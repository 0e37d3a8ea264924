import pytest

from bgcore.errors import FormatError
from bgcore.rules import Double, Move, Roll
from bgcore.ui.app import inputs, routes
from bgcore.ui.desk.state import Studying
from bgcore.ui.shared.typed_lines import Word, command_of, parse_line
from tests.ui.driver import Driver

TO_PLAY = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
TO_ROLL = TO_PLAY.replace(":31:", ":00:")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("  ", Word.ENTER),
        (" No  Double ", Word.NO_DOUBLE),
        ("ROLL", Word.ROLL),
        ("roll 6 5", Roll((6, 5))),
        ("redouble", Double()),
    ],
)
def test_a_line_is_a_word_or_an_action(line, command):
    assert parse_line(line) == command


def test_an_unknown_line_is_named_in_its_error():
    with pytest.raises(FormatError, match="hint me"):
        parse_line("hint me")


def test_a_button_gives_the_same_command_as_its_typed_line():
    assert command_of(inputs.Hint()) is command_of(inputs.Command("hint")) is Word.HINT
    assert isinstance(command_of(inputs.Decide("8/5 6/5")), Move)
    assert command_of(inputs.Tap("6")) == inputs.Tap("6")


def pasted(xgid):
    return Driver().send(routes.OpenText(xgid))


@pytest.mark.parametrize(
    "line", ["roll 6 5", "roll", "no double", "double", "take", "next", "table", "pause", "24/1"]
)
def test_a_refused_line_leaves_the_desk_open_and_stores_nothing(line):
    page = pasted(TO_PLAY)
    before = page.mode
    assert page.type(line).refusal
    assert isinstance(page.mode, Studying)
    assert (page.mode, page.saves) == (before, {})


def test_dice_that_are_typed_at_the_desk_begin_a_line():
    page = pasted(TO_ROLL).type("roll 6 5")
    assert (len(page.mode.line), page.mode.focus().dice, page.saves) == (1, (6, 5), {})


def test_a_typed_play_at_the_desk_is_tried_like_one_on_the_board():
    typed, dragged = pasted(TO_PLAY).type("8/5 6/5"), pasted(TO_PLAY).drag(8, 5).drag(6, 5)
    assert typed.status == dragged.status == "Trying 8/5 6/5. Follow plays on from it."
    assert (typed.mode.turn.position, typed.saves) == (dragged.mode.turn.position, {})


def test_a_game_can_be_typed_on_from_a_position():
    page = pasted(TO_PLAY).type("8/5 6/5", "roll 6 5", "24/13", "double", "take")
    assert (page.mode.focus().cube.value, len(page.mode.line), page.saves) == (2, 5, {})


def test_no_double_rolls_in_play():
    page = Driver(f"position={TO_ROLL}&opponent=human").type("no double")
    assert page.phase == "move"
    assert page.type("no double").refusal


def test_a_transcription_takes_the_same_words():
    page = Driver("transcribe").type("31: 8/5 6/5", "64: 24/14", "undo")
    assert len(page.mode.sheet.lines) == 1
    assert page.type("pause").refusal == "“pause” does nothing here."


def test_at_the_end_of_ones_own_match_only_an_accepted_line_plays_on():
    page = Driver("play=standard&opponent=human&dice=manual").type("roll 3 1")
    page.send(routes.Look(page.session.end))
    assert page.type("roll").refusal
    assert isinstance(page.mode, Studying)
    assert page.type("8/5 6/5").session.log.plays == 1
    assert not isinstance(page.mode, Studying)
