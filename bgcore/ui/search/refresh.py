"""Keeps the results in step with the filters and the store."""

from collections.abc import Callable, Mapping
from copy import copy
from operator import is_
from typing import Any, NamedTuple

from bgcore.analysis.search.index import Index
from bgcore.errors import BackgammonError
from bgcore.language import spoken
from bgcore.storage.kind import Kind
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.storage.kinds.positions import KEPT
from bgcore.storage.kinds.search import INDEX
from bgcore.ui.app.effects import Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.slicing import sliced
from bgcore.ui.search.cards import cards
from bgcore.ui.search.indexing import index_some
from bgcore.ui.search.results import Question, Results, searching
from bgcore.ui.search.sources import renewed
from bgcore.ui.search.state import Found, Indexed, Searching
from bgcore.ui.shared.seating import user

Send = Callable[[Message], object]
_LISTED = SUMMARY, INDEX, KEPT


class Shown(NamedTuple):
    results: Results = Results()
    asked: Question | None = None
    """What is being searched for, or was last."""
    stored: tuple[object, ...] = ()
    """The values that it is searched in."""
    is_indexing: bool = False
    unstored: Mapping[str, Index] = {}
    """Indexes that found no room. No write drops these, so they go when the search is left."""

    @property
    def is_busy(self) -> bool:
        return self.asked != self.results.question


def lists(model: Model) -> tuple[Kind[Any], ...]:
    """Nothing is read or indexed while another screen is in front."""
    return _LISTED if isinstance(model.mode, Searching) else ()


def indexed(model: Model, unstored: Mapping[str, Index]) -> Model:
    shown = model.state_of(Shown)
    unstored = {**shown.unstored, **unstored} if unstored else shown.unstored
    return model.with_state(shown._replace(is_indexing=False, unstored=unstored))


def follow(_before: Model, model: Model) -> Model:
    mode, shown = model.mode, model.state_of(Shown)
    if not isinstance(mode, Searching):
        return model.with_state(shown._replace(unstored={})) if shown.unstored else model
    if shown.is_busy or any(kind.name not in model.items for kind in _LISTED):
        return model
    stored = (*(model.items[kind.name] for kind in _LISTED), model.names, shown.unstored)
    is_same = bool(shown.stored) and all(map(is_, stored, shown.stored))
    version = (shown.asked.version if shown.asked else 0) + (not is_same)
    question = Question(version, tuple(mode.form.items()), mode.count, spoken())
    if question != shown.asked:
        return _search(model.with_state(shown._replace(asked=question, stored=stored)), question)
    if shown.results.unindexed and not (shown.is_indexing or shown.results.trouble):
        return _index(model.with_state(shown._replace(is_indexing=True)), shown.results.unindexed)
    return model


def _search(model: Model, question: Question) -> Model:
    shown = model.state_of(Shown)
    last = shown.results

    async def answer(host: Host, send: Send) -> None:
        results = Results(question, last.sources)
        try:
            if last.question and last.question[:2] == question[:2]:
                # Only more are to be shown.
                results = copy(last)
                results.question = question
            else:
                work = renewed(last.sources, model.stored(SUMMARY), model.stored(KEPT))
                results.sources = await sliced(host, work)
                indexes = {**model.stored(INDEX), **shown.unstored}
                await sliced(
                    host, searching(results, dict(question.form), indexes, user(model.names))
                )
            results.cards = await cards(host, results, question)
        except BackgammonError as error:
            results.trouble = str(error)
        finally:
            send(Found(results))

    return model.with_effect(Listen(answer))


def _index(model: Model, ids: list[str]) -> Model:
    async def work(host: Host, send: Send) -> None:
        # After a failure they count as unreviewed for now, or they would be tried without end.
        unstored = dict.fromkeys(ids, Index())
        try:
            unstored = await index_some(host, ids)
        finally:
            send(Indexed(unstored))

    return model.with_effect(Listen(work))
