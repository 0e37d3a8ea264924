"""Keeps the screen's results in step with the stored matches."""

from collections.abc import Callable, Mapping
from operator import is_
from typing import Any, NamedTuple, assert_never

from bgcore.formats.documents import Document
from bgcore.formats.slices import Slices
from bgcore.language import spoken
from bgcore.storage.kind import Kind
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.storage.kinds.reviews import SCORES, Scores
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask, Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.slicing import sliced
from bgcore.ui.app.values import replace
from bgcore.ui.library import deleting
from bgcore.ui.library import messages as m
from bgcore.ui.library.results import Question, Results, work_out
from bgcore.ui.library.state import Browsing, Entry, Library, queue_of

Send = Callable[[Message], object]
_WHILE_FILLING = 1500
"""The milliseconds between two lists while matches come in, so that those get most of the time."""


class Shown(NamedTuple):
    results: Results = Results()
    asked: Question | None = None
    """What is being worked out, or was last."""
    sources: tuple[object, ...] = ()
    """The stored values that it is worked out from."""
    since: int = 0

    @property
    def is_busy(self) -> bool:
        return self.asked != self.results.question


def update(model: Model, message: m.RefreshMessage) -> Model:
    library = model.state_of(Library)
    match message:
        case m.Worked(results, entries, deleted):
            model = model.with_state(model.state_of(Shown)._replace(results=results))
            model = model.with_state(replace(library, entries=entries, deleted=deleted))
            for mode in model.modes:
                if isinstance(mode, Browsing) and mode.selected:
                    model = model.with_mode(
                        replace(mode, selected=mode.selected.intersection(entries))
                    )
            return _first_listed(model, entries) if library.entries is None else model
        case m.MayPersist(may):
            return model.with_state(replace(library, may_persist=may))
        case m.Persist():
            asking = Ask(lambda host: host.store.database.persist(), lambda _: m.MayPersist(False))
            return model.with_effect(asking)
        case _:
            assert_never(message)


def lists(model: Model) -> tuple[Kind[Any], ...]:
    """Nothing is read or worked out while another screen is in front."""
    return (SUMMARY, SCORES) if isinstance(model.mode, Browsing) else ()


def follow(model: Model, incoming: int) -> Model:
    """`incoming` counts the files that are on their way in."""
    mode, shown, library = model.mode, model.state_of(Shown), model.state_of(Library)
    if not isinstance(mode, Browsing) or shown.is_busy:
        return model
    if not {SUMMARY.name, SCORES.name} <= model.items.keys():
        return model
    summaries, scores, queue = model.stored(SUMMARY), model.stored(SCORES), queue_of(model)
    sources, now = (summaries, scores, queue, model.names), model.world.now()
    is_resting = incoming and shown.asked and now < shown.since + _WHILE_FILLING
    is_same = shown.sources and (is_resting or all(map(is_, sources, shown.sources)))
    version = (shown.asked.version if shown.asked else 0) + (not is_same)
    form, is_filling = tuple(mode.form.items()), bool(incoming)
    question = Question(version, spoken(), mode.tab, form, mode.count, is_filling)
    if shown.asked == question:
        return model

    async def answer(host: Host, send: Send) -> None:
        results, entries, deleted = Results(question), library.entries or {}, library.deleted
        try:
            if not is_same or is_resting:
                entries, deleted = await sliced(host, _entries(library, summaries, scores))
            results = await work_out(host, entries, deleted.values(), model.names, question)
            results.queue = queue
        finally:
            send(m.Worked(results, entries, deleted))

    shown = shown._replace(asked=question, sources=sources, since=now)
    return model.with_state(shown).with_effect(Listen(answer))


def _entries(
    library: Library, summaries: Mapping[str, Document], scores: Mapping[str, Scores]
) -> Slices[tuple[dict[str, Entry], dict[str, Entry]]]:
    """The listed matches and the deleted ones. An entry is made again only if it has changed."""
    known, entries, deleted = library.entries or {}, {}, {}
    for count, (identity, summary) in enumerate(summaries.items()):
        entry, scored = known.get(identity), scores.get(identity)
        if not (entry and entry.summary is summary and entry.scores is scored):
            entry = Entry.read(identity, summary, scored)
        if "deleted" in summary:
            deleted[identity] = entry
        else:
            entries[identity] = entry
        if count % 50 == 0:
            yield
    return entries, deleted


def _first_listed(model: Model, entries: Mapping[str, Entry]) -> Model:
    if any("turn" in entry.summary for entry in entries.values()):
        model = model.send(routes.Rejoin(""))
    if queue_of(model):
        model = model.send(routes.RunQueue())
    asking = Ask(
        lambda host: host.store.database.persistence(),
        lambda promise: m.MayPersist(promise == "asks"),
        lambda _cause: m.MayPersist(False),
    )
    return deleting.erase_overdue(model).with_effect(asking)
