"""Finds the decisions of one record in another, so that a note stays with its decision."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bgcore.formats.documents import Document

Place = tuple[int, int]
"""A game, and how many of its actions have happened. At 0 a note is on the game as a whole."""


class _Decision(NamedTuple):
    place: Place
    outline: str
    """The kind of action, and the dice of its turn."""
    play: str


def places_in(new: Document, old: Document) -> Callable[[Place], Place]:
    """Gives for a place in the old record that in the new. One that is gone becomes its game."""
    ours, theirs = list(_decisions(new)), list(_decisions(old))
    places = {before.place: after.place for before, after in _pairs(theirs, ours, exact=True)}

    def moved(place: Place) -> Place:
        game = places.get((place[0], 0), (min(place[0], len(new["games"]) - 1), 0))
        return places.get(place, game)

    return moved


def _pairs(
    old: Sequence[_Decision], new: Sequence[_Decision], *, exact: bool
) -> Iterator[tuple[_Decision, _Decision]]:
    """First by the whole play. In between, another play of the same dice is the same decision."""
    # Imported late, since few visits need it.
    from difflib import SequenceMatcher

    before, after = (
        [each.outline + (each.play if exact else "") for each in side] for side in (old, new)
    )
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if tag == "equal":
            yield from zip(old[old_from:old_to], new[new_from:new_to], strict=True)
        elif tag == "replace" and exact:
            yield from _pairs(old[old_from:old_to], new[new_from:new_to], exact=False)


def _decisions(record: Document) -> Iterator[_Decision]:
    for number, game in enumerate(record["games"]):
        yield _Decision((number, 0), "game", "")
        actions, dice = game["actions"], ""
        for index, action in enumerate(actions):
            word, _space, rest = action.partition(" ")
            if word == "roll":
                # A roll alone says too little, so it goes by the play that follows it.
                dice, rest = "".join(sorted(rest.split())), "".join(actions[index + 1 : index + 2])
            outline = f"{word} {dice if word in ('roll', 'move') else ''}"
            yield _Decision((number, index + 1), outline, " ".join(sorted(_steps(rest))))


def _steps(play: str) -> list[str]:
    return re.findall(r"\w+/\w+", play)
