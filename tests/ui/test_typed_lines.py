import pytest

from bgcore.errors import FormatError
from bgcore.rules import Double, Move, Roll
from bgcore.ui.app import inputs
from bgcore.ui.shared.typed_lines import Word, command_of, parse_line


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
