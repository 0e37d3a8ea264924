"""Which notes of a game go with which decision."""

from bgcore.rules.actions import Roll
from bgcore.rules.match import GameLog


def note_places(log: GameLog, index: int) -> range:
    """The places of the notes that go with an entry: its own, and those of the rolls before it.

    A note on the game as a whole goes with its first decision.
    """
    first = index
    while first and isinstance(log.entries[first - 1].action, Roll):
        first -= 1
    return range(first + 1 if first else 0, index + 2)


def notes_on(log: GameLog, index: int) -> tuple[str, ...]:
    places = note_places(log, index)
    return tuple(note.text for note in log.comments if note.after in places)
