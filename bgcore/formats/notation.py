"""Plays as players write them: `bar/22* 13/7(2) 6/off`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from bgcore.errors import FormatError, excerpt
from bgcore.language import _
from bgcore.rules.hops import Hop
from bgcore.rules.position import BAR, HAND, OFF
from bgcore.rules.steps import Step

_NAMES = {OFF: "off", BAR: "bar", HAND: "hand"}
_PLACES = {name: place for place, name in _NAMES.items()} | {"b": BAR, "o": OFF}
_PLACES |= {text: place for place in range(BAR + 1) for text in (f"{place}", f"{place:02}")}
_CHAIN = re.compile(r"(\w+(?:[/-]\w+)+)(?:\(([1-4])\))?")
_MOST_HOPS = 8
"""Twice what a roll gives: enough for the rules to say what is wrong with a play."""


def place_name(place: int) -> str:
    return _NAMES.get(place, str(place))


def parse_play(text: str) -> tuple[Hop, ...]:
    """Stars are optional, since hits follow from the board. Raises FormatError."""
    words = text.lower().replace("*", "").replace(",", " ").split()
    spaced = re.sub(r" ?([/(-]) ?", r"\1", " ".join(words))
    hops: list[Hop] = []
    for word in spaced.split():
        chain = _CHAIN.fullmatch(word)
        names = re.split("[/-]", chain[1]) if chain else []
        if not chain or any(name not in _PLACES for name in names):
            raise FormatError(
                "bad-notation",
                _("“{text}” is not a move. Write it like 13/7, bar/22 or 6/off."),
                text=excerpt(word),
            )
        hops += [Hop(_PLACES[a], _PLACES[b]) for a, b in pairwise(names)] * int(chain[2] or 1)
        if len(hops) > _MOST_HOPS:
            raise FormatError("too-many-steps", _("A play has at most four steps."))
    return tuple(hops)


def format_steps(steps: Iterable[Step]) -> str:
    """Each step by itself, in the order played."""
    return " ".join(f"{place_name(step.source)}/{_landing(step)}" for step in steps)


def format_play(steps: Iterable[Step]) -> str:
    """The short form: from the rear forwards, and a stopover only where it hits."""
    return _short_form(tuple(steps))


@lru_cache(4096)
def _short_form(steps: tuple[Step, ...]) -> str:
    chains: list[list[Step]] = []
    for step in sorted(steps, key=_rear_first):
        for chain in chains:
            if chain[-1].target == step.source:
                chain.append(step)
                break
        else:
            chains.append([step])
    # Of two checkers that take the same way only the first hits: 6/2*(2).
    starred: dict[str, str] = {}
    counts: dict[str, int] = {}
    for chain in chains:
        stops = [_landing(step) for step in chain if step.hits or step is chain[-1]]
        text = "/".join([place_name(chain[0].source), *stops])
        way = text.removesuffix("*")
        starred[way] = max(text, starred.get(way, ""))
        counts[way] = counts.get(way, 0) + 1
    return " ".join(starred[way] + (f"({n})" if n > 1 else "") for way, n in counts.items())


def _rear_first(step: Step) -> tuple[int, int]:
    # The bar enters before the hand.
    return -(HAND + 1 if step.source == BAR else step.source), -step.target


def _landing(step: Step) -> str:
    return place_name(step.target) + "*" * step.hits
