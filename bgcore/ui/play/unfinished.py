"""The unfinished match that home offers: the one on the table, or else the last one played."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bgcore.formats.documents import Document
from bgcore.storage.kind import Kind
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Value
from bgcore.ui.play.state import Home, Playing, on_table


class StoredMatch(NamedTuple):
    updated: int
    id: str
    players: tuple[str, str]
    """The user's own seat comes first, in the score too."""
    score: tuple[int, int]


class _Latest(NamedTuple):
    summaries: Mapping[str, Document] | None = None
    """What it was found in, so that thousands are not searched again for each message."""
    match: StoredMatch | None = None


class _EndedElsewhere(Value):
    ids: frozenset[str] = frozenset()


def with_stored_copy(model: Model, identity: str, save: Document) -> Model:
    """Notes whether another tab has finished a match that this one holds."""
    ids = model.state_of(_EndedElsewhere).ids
    is_over = _is_finished(save["facts"].get("over"), save.get("turn"))
    if is_over == (identity in ids):
        return model
    return model.with_state(_EndedElsewhere(ids ^ {identity}))


def has_ended_elsewhere(model: Model, identity: str) -> bool:
    return identity in model.state_of(_EndedElsewhere).ids


def at_the_table(model: Model) -> Playing | None:
    state = on_table(model)
    if state is None or state.is_finished or has_ended_elsewhere(model, state.session.id):
        return None
    return state


def in_the_store(model: Model) -> StoredMatch | None:
    latest, state = model.state_of(_Latest).match, on_table(model)
    # The table is ahead of the summaries.
    return None if latest and state and latest.id == state.session.id else latest


def lists(model: Model) -> tuple[Kind[Any], ...]:
    """The start does not wait for the summaries, and a match on the table needs none."""
    is_home = isinstance(model.mode, Home) and model.device.started
    return (SUMMARY,) if is_home and not at_the_table(model) else ()


def follow(model: Model) -> Model:
    ended = model.state_of(_EndedElsewhere).ids
    # News comes only of the matches that a mode holds.
    if (held := frozenset(filter(model.session_of, ended))) != ended:
        model = model.with_state(_EndedElsewhere(held))
    summaries = model.stored(SUMMARY)
    if not lists(model) or summaries is model.state_of(_Latest).summaries:
        return model
    found = (_stored_match(key, each) for key, each in summaries.items() if _can_go_on(each))
    return model.with_state(_Latest(summaries, max(filter(None, found), default=None)))


def _is_finished(over: object, turn: object) -> bool:
    """With a turn, a distant friend still has to hear of the end."""
    return bool(over and not turn)


def _can_go_on(summary: Document) -> bool:
    if _is_finished(summary.get("over"), summary.get("turn")):
        return False
    return summary.keys().isdisjoint(("deleted", "imported", "set_up"))


def _stored_match(identity: str, summary: Document) -> StoredMatch | None:
    """None for a match that cannot be read."""
    match summary.get("updated"), summary.get("players"), summary.get("score"):
        case int(updated), [str(white), str(black)], [int(first), int(second)]:
            if summary.get("own") == 1:
                return StoredMatch(updated, identity, (black, white), (second, first))
            return StoredMatch(updated, identity, (white, black), (first, second))
    return None
