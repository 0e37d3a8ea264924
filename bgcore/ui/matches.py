"""Intents that start matches, and work the list of stored ones."""

import json
from dataclasses import replace

from bgcore.errors import BackgammonError
from bgcore.formats import parse_position
from bgcore.language import _
from bgcore.ui import editing, flow, study
from bgcore.ui.model import Handler, Model, Notice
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
    form = parse_form(address)
    if list(form) == ["position"]:
        return editing.analyse(model, parse_position(form["position"]))
    return flow.open_session(model, new_session(form, model.secret()))


def stored(text: str) -> Session:
    try:
        return read_save(text)
    except BackgammonError as error:
        raise error.at(_("A saved match cannot be read, and is kept as it is")) from None


def delete(model: Model, identity: str) -> Model:
    if model.exercise and model.exercise.parked and model.exercise.parked.id == identity:
        model = replace(model, exercise=model.exercise._replace(parked=None))
    if model.session and model.session.id == identity:
        model = replace(flow.put_on_board(model, None), sheet="matches").saying("")
    return replace(model, sheet="matches", shelf=None).calling("remove", identity, reply="shelf")


def forked(model: Model, identity: str) -> Model:
    """Another tab has moved in this match, so ours goes on as a copy."""
    if model.session is None or model.session.id != identity:
        return model
    notice = Notice(_("This match went on in another tab. Play here continues as a copy."))
    return replace(model, session=replace(model.session, id=model.secret()), notice=notice)


def storage_failed(model: Model, cause: str) -> Model:
    text = _("This browser is not saving your matches ({cause}). Download this one to keep it.")
    button = _("Download") if model.session else ""
    return replace(model, notice=Notice(text.format(cause=cause), button, "download", "json"))


HANDLERS: dict[str, Handler] = {
    "form": change_form,
    "start": start,
    "address": follow_address,
    "load": lambda model, identity: model.calling("load", identity, reply="resume"),
    "load-play": lambda model, identity: model.calling("load", identity, reply="play-on"),
    "play-on": lambda model, text: flow.open_session(model, stored(text)),
    "resume": lambda model, text: study.reopen(model, stored(text)),
    "load-replay": lambda model, identity: model.calling("load", identity, reply="replay"),
    "replay": lambda model, text: study.begin(model, stored(text)),
    "shelf": lambda model, listing: replace(model, shelf=tuple(json.loads(listing))),
    "delete": delete,
    "forked": forked,
    "storage-failed": storage_failed,
    "unfetched": lambda model, cause: model.refusing(
        _("A download failed ({cause}). Check your connection, and try again.").format(cause=cause)
    ),
    "failed": lambda model, cause: model.refusing(
        _("That did not work: {cause}").format(cause=cause)
    ),
}
