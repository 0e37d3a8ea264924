"""What the model does when the store has news, and what it has to write."""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from bgcore.language import _
from bgcore.storage.kinds.ladder import STANDING
from bgcore.storage.kinds.profile import DECISION, NAMES, ONLY, PREFERENCES, QUEUE, REMINDER
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask, SaveMatch
from bgcore.ui.app.match.saves import with_annotations
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.preferences import changed_settings, read_preferences
from bgcore.ui.play import unfinished
from bgcore.ui.play.state import on_table
from bgcore.ui.shared import drafts
from bgcore.ui.shared.reviews import LoadReview, Reviews
from bgcore.ui.shell import messages as m

READS = PREFERENCES, NAMES, QUEUE, REMINDER, DECISION, STANDING
_FIRST_REMINDER, _NEXT_REMINDER = 3, 21
"""In days."""


def update(model: Model, message: m.StoreMessage) -> Model:
    match message:
        case m.ItemsRead():
            return _read(model, message)
        case m.ItemsUnreadable():
            text = _("Something that is saved here cannot be read. It is kept as it is.")
            return model.notify(Notice(text, lasting=True))
        case m.StorageFailed(cause):
            return _storage_failed(model, cause)
        case m.MatchChanged(identity, save):
            return _match_changed(
                unfinished.with_stored_copy(model, identity, save), identity, save
            )
        case m.MatchCopied(identity, copy):
            if model.session_of(identity) is None:
                return model
            model = model.map_session(identity, lambda session: replace(session, id=copy))
            text = _("This match went on in another tab. Play here continues as a copy.")
            return model.notify(Notice(text))
        case drafts.Drafted(identity, seen, form):
            first_seen = drafts.draft_of(model, identity).get(drafts.SEEN, seen)
            return drafts.with_draft(model, identity, form | {drafts.SEEN: first_seen})
        case m.WorkStored():
            return model.store(REMINDER, {ONLY: model.world.today() + _FIRST_REMINDER})
        case m.Started():
            return _started(model)
        case m.RemindToBackUp():
            return _remind(model)
        case _:
            assert_never(message)


def nearest_match(model: Model) -> Session | None:
    return next(filter(None, (mode.subject() for mode in reversed(model.modes))), None)


def changes_saved(before: Model, model: Model) -> Model:
    """A match is written when it comes into play or changes, and never for being looked at."""
    for session in _changed_matches(before, model):
        model = model.with_effect(SaveMatch(session))
    if model.preferences is before.preferences:
        return model
    stored, world = model.stored(PREFERENCES).get(ONLY, {}), model.world
    changed = changed_settings(
        before.preferences, model.preferences, stored, world.device, world.time()
    )
    return model.store(PREFERENCES, {ONLY: changed}) if changed else model


def _changed_matches(before: Model, model: Model) -> Iterator[Session]:
    state = on_table(model)
    held = {each.id: each for mode in reversed(model.modes) if (each := mode.subject()) and each.id}
    for identity, session in held.items():
        earlier = before.session_of(identity)
        if session is not earlier and (earlier or (state and state.session is session)):
            yield session


def _read(model: Model, news: m.ItemsRead) -> Model:
    kind, stored = news.of, model.stored(news.of)
    gone = dict.fromkeys(stored) if news.is_all else {}
    # An equal value stays the same object, so that what is worked out from it stays too.
    changes = {
        key: each for key, each in {**gone, **news.values}.items() if stored.get(key) != each
    }
    if changes or kind.name not in model.items:
        model = model.with_items(kind, changes)
    if kind is PREFERENCES and changes:
        settings = model.stored(PREFERENCES).get(ONLY, {})
        return replace(model, preferences=read_preferences(settings, model.world.device))
    return model


def _match_changed(model: Model, identity: str, save: dict[str, object]) -> Model:
    held = model.session_of(identity)
    if held is None or (session := with_annotations(held, save)) is held:
        return model
    model = model.map_session(
        identity, lambda each: session if each is held else with_annotations(each, save)
    )
    # The review in memory goes by the match's games, which hold the notes.
    return model.send(LoadReview(session)) if identity in model.state_of(Reviews) else model


def _storage_failed(model: Model, cause: str) -> Model:
    # A match's download needs no database. Only a backup holds the work of other screens.
    if model.mode is on_table(model):
        text = _("This browser is not saving your matches ({cause}). Download this one to keep it.")
        button, rescue = _("Download"), routes.DownloadMatch("json")
        return model.notify(Notice(text.format(cause=cause), button, rescue, lasting=True))
    text = _("This browser is not saving your work ({cause}). Back it up to keep it.")
    return model.notify(Notice(text.format(cause=cause), _("Back up"), routes.BackUp(), True))


def _started(model: Model) -> Model:
    model = replace(model, device=model.device._replace(started=True))
    if model.stored(QUEUE).get(ONLY):
        model = model.send(routes.RunQueue())
    if model.stored(DECISION):
        # A friend may be waiting, whichever match is in front.
        model = model.send(routes.Rejoin(""))
    if model.stored(REMINDER).get(ONLY, float("inf")) > model.world.today():
        return model
    return model.with_effect(
        Ask(
            lambda host: host.store.database.persistence(),
            lambda promise: None if promise == "kept" else m.RemindToBackUp(),
            lambda _cause: m.RemindToBackUp(),
        )
    )


def _remind(model: Model) -> Model:
    if model.notice:
        return model
    model = model.store(REMINDER, {ONLY: model.world.today() + _NEXT_REMINDER})
    text = _("This browser may clear what is saved here, and no backup holds your latest work.")
    return model.notify(Notice(text, _("Back up"), routes.BackUp()))
