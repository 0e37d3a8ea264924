"""The ways in which a match comes onto the table."""

from dataclasses import replace

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import VIEW_KEYS, format_form, read_position
from bgcore.ui.app.match.seats import FRIEND, HUMAN
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form
from bgcore.ui.play import flow, home, setup, unfinished
from bgcore.ui.play.state import Home, SettingUp, on_table
from bgcore.ui.shared import notices
from bgcore.ui.shared.narration import OPPONENTS


def change(model: Model, form: Form) -> Model:
    if not isinstance(model.mode, SettingUp):
        return model
    form = setup.with_usual_length(setup.choices(model, model.mode.changes), form)
    return model.with_mode(SettingUp(setup.changed(model.mode.changes, form))).say("")


def start(model: Model, form: Form) -> Model:
    if not isinstance(model.mode, Home | SettingUp):
        return model
    changes = model.mode.changes if isinstance(model.mode, SettingUp) else {}
    chosen = setup.as_address(setup.choices(model, setup.changed(changes, form)))
    preferences = replace(model.preferences, setup=format_form(chosen))
    if chosen["opponent"] == FRIEND:
        # They are hidden now, and remembered for the next match here.
        chosen = {key: value for key, value in chosen.items() if key not in ("clock", "dice")}
    return _begin(replace(model, preferences=preferences), setup.new_session(chosen))


def start_here(model: Model, opponent: str) -> Model:
    game, session = model.mode.focus(), model.mode.subject()
    if game is None or game.result:
        raise IllegalActionError("game-over", _("The game is over."))
    name = setup.choices(model, {}).get("white", "")
    form = {"opponent": opponent, "white": name}
    return _begin(model, setup.session_at(game, session.bottom if session else 0, form))


def _begin(model: Model, session: Session) -> Model:
    earlier = unfinished.at_the_table(model)
    model = flow.resume(model, session)
    # A match with a distant friend comes onto the table only later.
    if earlier and on_table(model) is not earlier:
        return notices.show_briefly(model, _("Your unfinished match is kept under Matches."))
    return model


def follow(model: Model, form: Form) -> Model:
    if "home" in form:
        return home.go_home(model)
    if "new" in form:
        is_known = form["new"] in (*OPPONENTS, HUMAN, FRIEND)
        changes = {"opponent": form["new"]} if is_known else {}
        if "rated" in form:
            changes |= setup.changes_to_be_rated(setup.choices(model, changes))
        return model.enter(SettingUp(changes))
    if form.keys() - VIEW_KEYS == {"position"}:
        return model.send(routes.Analyse(*read_position(form)))
    return flow.resume(model, setup.new_session(form))
