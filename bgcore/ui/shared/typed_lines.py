"""The one parser of typed lines. Each screen says what a command does there."""

from enum import Enum

from bgcore.errors import IllegalActionError
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import Action
from bgcore.ui.app import inputs


class Word(Enum):
    """A command that is not an action of the record. Its value is what a player types."""

    ENTER = ""
    ROLL = "roll"
    NO_DOUBLE = "no double"
    NEXT = "next"
    UNDO = "undo"
    TAKE_BACK = "takeback"
    HINT = "hint"
    TABLE = "table"
    PAUSE = "pause"
    READ = "read"
    REVIEW = "review"


Command = Word | Action

_WORDS = {word.value: word for word in Word}
_BUTTONS: dict[type, Word] = {
    inputs.Proceed: Word.ENTER,
    inputs.Confirm: Word.ENTER,
    inputs.RollDice: Word.ROLL,
    inputs.Undo: Word.UNDO,
    inputs.Hint: Word.HINT,
}


def word_in(text: str) -> Word | None:
    return _WORDS.get(" ".join(text.lower().split()))


def parse_line(text: str) -> Command:
    """Raises FormatError."""
    return word_in(text) or parse_action(text)


def command_of(given: inputs.Input) -> Command | inputs.Gesture | inputs.Key:
    """A typed line or a button as its command. Gestures and keys stay. Raises FormatError."""
    if isinstance(given, inputs.Gesture | inputs.Key):
        return given
    if isinstance(given, inputs.Command | inputs.Decide):
        return parse_line(given.text if isinstance(given, inputs.Command) else given.action)
    return _BUTTONS[type(given)]


def not_here(word: Word) -> IllegalActionError:
    return IllegalActionError("not-here", _("“{word}” does nothing here."), word=word.value)
