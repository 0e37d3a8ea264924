"""The kept positions: how the stored ones are shown, and how they are changed."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple, assert_never

from bgcore.analysis.rollouts.stored import rollout_key
from bgcore.errors import IllegalActionError
from bgcore.formats import format_position
from bgcore.formats.contents import NotedPosition
from bgcore.formats.documents import Document
from bgcore.formats.positions.decision import positions_of
from bgcore.formats.xg_rollouts import united
from bgcore.language import _
from bgcore.learning.collections.answers import with_rollout
from bgcore.learning.collections.kept_position import KeptPosition, parse_tags
from bgcore.rules import Game
from bgcore.rules.xg_rollout import XgRollout
from bgcore.storage.kinds.positions import KEPT, ROLLOUT, StoredPosition, position_id
from bgcore.storage.kinds.xg_rollouts import XG_ROLLOUT
from bgcore.ui.app import routes
from bgcore.ui.app.caching import cached_by_identity
from bgcore.ui.app.match.session import UNSAVED, Session
from bgcore.ui.app.messages import Message, Notify
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.collections import state
from bgcore.ui.collections.state import Collections, Keeping, Renaming
from bgcore.ui.shared import drafts

Changes = dict[str, StoredPosition | None]


class KeptPositions(NamedTuple):
    kept: Mapping[str, KeptPosition]
    """By `key_of`."""
    ids: Mapping[str, list[str]]
    """Each position's stored ids: one, unless two devices kept the same position."""
    rollouts: Mapping[str, Document]

    @property
    def names(self) -> list[str]:
        return sorted({each.collection for each in self.kept.values()}, key=str.casefold)

    @property
    def latest(self) -> KeptPosition | None:
        return max(self.kept.values(), key=lambda each: each.added, default=None)

    @property
    def next_number(self) -> int:
        return self.latest.added + 1 if self.latest else 1

    def with_figures(self, kept: Iterable[KeptPosition]) -> tuple[KeptPosition, ...]:
        """Each with its position's rollout, which may have been made since it was kept.

        The result is not stored: bare figures could not be weighed against a later rollout.
        """
        stored = ((each, self.rollouts.get(rollout_key(each.game))) for each in kept)
        return tuple(with_rollout(each, rollout) if rollout else each for each, rollout in stored)


def kept_positions(model: Model) -> KeptPositions:
    return KeptPositions(*_shown(model.stored(KEPT)), model.stored(ROLLOUT))


@cached_by_identity
def _shown(
    stored: Mapping[str, StoredPosition],
) -> tuple[dict[str, KeptPosition], dict[str, list[str]]]:
    ids: dict[str, list[str]] = {}
    kept = {}
    for identity, item in sorted(stored.items()):
        for each in item.shown():
            ids.setdefault(key := key_of(each), []).append(identity)
            merged = reduce(StoredPosition.merged, (stored[other] for other in ids[key]))
            kept[key] = merged.shown()[0]._replace(collection=each.collection)
    return kept, ids


def key_of(kept: KeptPosition) -> str:
    """A collection holds a position once."""
    return position_id(kept.position, kept.collection)


def shown_name(collection: str) -> str:
    return collection or _("My positions")


def draft_id(saved: KeptPositions, dialog: Keeping) -> str:
    """By the stored id, which stays when the collection is renamed."""
    new = dialog.key or position_id(dialog.position, "")
    return f"keep {saved.ids.get(dialog.key, [new])[0]}"


def as_seen(collection: str) -> str:
    """Stands for a collection's name among the texts that a dialog has shown."""
    return f"={_collection(collection)}"


def add(
    model: Model, title: str, questions: Iterable[KeptPosition], remarks: Sequence[str] = ()
) -> Model:
    """Adds positions to a collection. One that is there already gains only a note that is new."""
    saved, stored, changes = kept_positions(model), model.stored(KEPT), Changes()
    for number, each in enumerate(questions, saved.next_number):
        kept = each._replace(collection=title, added=number)
        ids = saved.ids.get(key_of(kept))
        identity, new = ids[0] if ids else _new_id(model, kept), StoredPosition.of(kept)
        if old := changes.get(identity) or stored.get(identity):
            new = old._replace(notes=old.notes.merged(new.notes))
        if new != old:
            changes[identity] = new
    return model.store(KEPT, changes).send(_kept_in(title, *remarks))


def _showing(title: str, noted: Sequence[NotedPosition]) -> Message:
    if len(noted) > 1:
        return routes.Follow({"collection": title})
    return _at_the_desk(noted[0])


def _at_the_desk(noted: NotedPosition) -> Message:
    match = noted.as_match()
    return routes.Study(Session(UNSAVED, match, bottom=match.game.decider).with_match(match))


def _kept(noted: NotedPosition) -> KeptPosition:
    position, black = format_position(noted.game), bool(noted.game.decider)
    return KeptPosition(position, name=noted.name, note=noted.note, black=black)


def _with_xg_rollouts(model: Model, new: Iterable[XgRollout]) -> Model:
    rollouts: dict[str, list[XgRollout]] = {}
    for rollout in new:
        rollouts.setdefault(rollout.position, []).append(rollout)
    return model.store(XG_ROLLOUT, {key: united(found) for key, found in rollouts.items()})


def update(model: Model, message: state.PositionsMessage) -> Model:
    saved, dialog = kept_positions(model), model.dialog
    match message:
        case routes.KeepPosition():
            game = model.mode.focus()
            if game is None or game.result:
                raise IllegalActionError("game-over", _("The game is over."))
            position = format_position(game)
            known = (key for key, each in saved.kept.items() if each.position == position)
            note = _note_on(game, model.mode.subject())
            dialog = Keeping(next(known, ""), position, black=bool(game.decider), note=note)
            return _opening(model, dialog)
        case routes.KeepPositions(title, noted, left_out, opens):
            model = model.send(_showing(title, noted)) if opens else model
            model = add(model, title, map(_kept, noted), left_out)
            return _with_xg_rollouts(model, (found for each in noted for found in each.xg_rollouts))
        case state.OpenKept(key) if key in saved.kept:
            kept = saved.kept[key]
            return model.send(_at_the_desk(NotedPosition(kept.as_kept, kept.note)))
        case state.EditKept(key) if key in saved.kept:
            return _opening(model, Keeping(key, saved.kept[key].position, moves=True))
        case state.Save(form) if isinstance(dialog, Keeping):
            return _save(model, dialog, form)
        case state.Rename(form) if isinstance(dialog, Renaming):
            return _rename(model, dialog, form)
        case state.Delete(key) if key in saved.kept:
            return _delete(model, key)
        case state.Restore(collection, items):
            stored = model.stored(KEPT)
            found = (
                (each, KEPT.merged(stored.get(each), KEPT.parse(text))) for each, text in items
            )
            changes = {each: item.moved(collection, collection) for each, item in found}
            return model.notify(None).store(KEPT, changes)
        case state.OpenKept() | state.EditKept() | state.Save() | state.Rename() | state.Delete():
            return model
        case _:
            assert_never(message)


def _note_on(game: Game, session: Session | None) -> str:
    """What the match says at this decision."""
    if session is None:
        return ""
    for number, log in enumerate(session.match.games):
        for index, entry in enumerate(log.entries):
            if entry.before is game:
                return "\n\n".join(session.notes_at((number, index)))
    return ""


def _opening(model: Model, dialog: Keeping) -> Model:
    saved = kept_positions(model)
    items = (model.stored(KEPT)[each] for each in saved.ids.get(dialog.key, ()))
    seen = [text for each in items for text in each.written]
    if kept := saved.kept.get(dialog.key):
        seen.append(as_seen(kept.collection))
    return model.open(replace(dialog, seen=json.dumps(seen)))


def _kept_in(collection: str, *remarks: str) -> Message:
    words = _("Kept in “{collection}”.").format(collection=shown_name(collection))
    return Notify(" ".join((words, *remarks)), _("Show"), routes.Follow({"collection": collection}))


def _collection(typed: str) -> str:
    name = " ".join(typed.split())
    return "" if name == shown_name("") else name


def _new_id(model: Model, kept: KeptPosition) -> str:
    """An unused id. The usual one may belong to a position whose collection was renamed."""
    identity = key_of(kept)
    while identity in model.stored(KEPT):
        identity = position_id(identity, "")
    return identity


def _save(model: Model, dialog: Keeping, form: Form) -> Model:
    saved = kept_positions(model)
    old, draft = saved.kept.get(dialog.key), draft_id(saved, dialog)
    kept = (old or KeptPosition(dialog.position, black=dialog.black))._replace(
        collection=_collection(form.get("collection", "")),
        name=" ".join(form.get("name", "").split()),
        tags=parse_tags(form.get("tags", "")),
        note=form.get("note", "").strip(),
    )
    if key_of(kept) != dialog.key and key_of(kept) in saved.kept:
        typed = {drafts.SEEN: dialog.seen} | drafts.draft_of(model, draft) | form
        refusal = _("That collection has this position already.")
        return drafts.with_draft(model, draft, typed).refuse(refusal)
    if old and (dialog.moves or key_of(kept) == dialog.key):
        seen, stored = drafts.seen_texts(model, draft, dialog.seen), model.stored(KEPT)
        changes: Changes = {
            each: stored[each].edited(seen, kept).moved(old.collection, kept.collection)
            for each in saved.ids[dialog.key]
        }
    else:
        changes = {_new_id(model, kept): StoredPosition.of(kept._replace(added=saved.next_number))}
    model = drafts.with_draft(model, draft, {}).store(KEPT, changes).with_dialogs()
    if session := model.mode.subject():
        wanted, own = positions_of(kept.game), session.match.xg_rollouts
        model = _with_xg_rollouts(model, (each for each in own if each.position in wanted))
    return model if isinstance(model.mode, Collections) else model.send(_kept_in(kept.collection))


def _rename(model: Model, dialog: Renaming, form: Form) -> Model:
    saved, name = kept_positions(model), _collection(form.get("collection", ""))
    keys = (key for key, each in saved.kept.items() if each.collection == dialog.collection)
    # A position that the other collection has already is shown once, with both notes.
    ids, stored = (each for key in keys for each in saved.ids[key]), model.stored(KEPT)
    changes = {each: stored[each].moved(dialog.collection, name) for each in ids}
    return model.store(KEPT, changes).send(routes.Follow({"collection": name}))


def _delete(model: Model, key: str) -> Model:
    saved, stored, changes = kept_positions(model), model.stored(KEPT), Changes()
    collection = saved.kept[key].collection
    for each in saved.ids[key]:
        others = [kept.collection for kept in stored[each].shown() if kept.collection != collection]
        changes[each] = stored[each].moved(collection, others[0]) if others else None
    undo = state.Restore(collection, tuple((e, KEPT.item(e, stored[e]).text) for e in changes))
    model = model.store(KEPT, changes).with_dialogs()
    return model.send(Notify(_("The position is deleted."), _("Undo"), undo))
