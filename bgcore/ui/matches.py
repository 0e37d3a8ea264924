"""Intents that start, open, store and hand out matches."""

import json
import re
from dataclasses import replace

from bgcore.errors import BackgammonError
from bgcore.formats import read_record, write_record
from bgcore.language import _
from bgcore.rules import Match
from bgcore.ui import flow
from bgcore.ui.model import Handler, Model, Notice, Status
from bgcore.ui.saves import read_save
from bgcore.ui.session import Session
from bgcore.ui.setup import format_form, new_session, parse_form


def change_form(model: Model, fields: str) -> Model:
    return replace(model, form=model.form | parse_form(fields))


def start(model: Model, fields: str) -> Model:
    model = change_form(model, fields)
    session = new_session(model.start_form, model.secret())
    preferences = replace(model.preferences, setup=format_form(model.form))
    return flow.open_session(replace(model, preferences=preferences), session)


def follow_address(model: Model, address: str) -> Model:
    return flow.open_session(model, new_session(parse_form(address), model.secret()))


def resume(model: Model, text: str) -> Model:
    """A stored match has arrived."""
    try:
        return flow.open_session(model, read_save(text))
    except BackgammonError as error:
        raise error.at(_("A saved match cannot be read, and is kept as it is")) from None


def open_file(model: Model, text: str) -> Model:
    match = read_record(text)
    if not match.games:
        match = match.next_game()
    if match.game.result is None:
        # Whoever has seen the file has seen its seed.
        match = match.with_log(replace(match.games[-1], seed=None))
    return flow.open_session(model, Session(model.secret(), match).with_match(match))


def download(model: Model, _value: str) -> Model:
    return _download_record(model, flow.playing(model).match)


def download_stored(model: Model, text: str) -> Model:
    try:
        return _download_record(model, read_save(text).match)
    except BackgammonError:
        return model.calling("download", "unreadable-save.json", text)


def _download_record(model: Model, match: Match) -> Model:
    name = re.sub(r"\W+", "-", "-".join(match.players)).strip("-")[:60] or "match"
    return model.calling("download", f"{name}.json", write_record(match))


def shelve(model: Model, listing: str) -> Model:
    return replace(model, shelf=tuple(json.loads(listing)))


def forked(model: Model, identity: str) -> Model:
    """Another tab has moved in this match, so ours goes on as a copy."""
    if model.session is None or model.session.id != identity:
        return model
    notice = Notice(_("This match went on in another tab. Play here continues as a copy."))
    return replace(model, session=replace(model.session, id=model.secret()), notice=notice)


def storage_failed(model: Model, cause: str) -> Model:
    text = _("This browser is not saving your matches ({cause}). Download this one to keep it.")
    notice = Notice(text.format(cause=cause), _("Download") if model.session else "", "download")
    return replace(model, notice=notice)


def host_failed(model: Model, cause: str) -> Model:
    return replace(
        model, status=Status(_("That did not work: {cause}").format(cause=cause), "refused")
    )


HANDLERS: dict[str, Handler] = {
    "form": change_form,
    "start": start,
    "address": follow_address,
    "resume": resume,
    "file": open_file,
    "download": download,
    "load": lambda model, identity: model.calling("load", identity, reply="resume"),
    "export": lambda model, identity: model.calling("load", identity, reply="exported"),
    "exported": download_stored,
    "shelf": shelve,
    "forked": forked,
    "storage-failed": storage_failed,
    "failed": host_failed,
}
