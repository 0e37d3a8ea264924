"""Intents around the game: sheets, settings, and news from the browser."""

from dataclasses import replace
from typing import Any

from bgcore.errors import BackgammonError
from bgcore.formats.fields import parse_switch
from bgcore.language import _
from bgcore.ui.effects import Intent, Later
from bgcore.ui.model import Handler, Model, Notice, Status
from bgcore.ui.preferences import CHOICES, read_preferences
from bgcore.ui.setup import DEFAULTS, parse_form, settings_of

_GLANCE = 3000


def show_sheet(model: Model, name: str) -> Model:
    status = model.status if model.status.tone == "plain" else Status()
    sheet = name or ("" if model.session else "start")
    model = replace(model, sheet=sheet, status=status, selected=None)
    return replace(model, shelf=None).calling("list", reply="shelf") if name == "matches" else model


def change_preferences(model: Model, fields: str) -> Model:
    changes: dict[str, Any] = {
        name: value if name in CHOICES else parse_switch(name, value)
        for name, value in parse_form(fields).items()
    }
    return replace(model, preferences=replace(model.preferences, **changes))


def restore_preferences(model: Model, text: str) -> Model:
    try:
        preferences = read_preferences(text)
        form = DEFAULTS | parse_form(preferences.setup)
        settings_of(form)
    except BackgammonError as error:
        notice = Notice(
            _("Your settings cannot be read and were put aside. {cause}").format(cause=error)
        )
        return replace(model, notice=notice).calling("setAside", text)
    return replace(model, preferences=preferences, form=form)


def offline_ready(model: Model, first_time: str) -> Model:
    model = replace(model, offline_ready=True)
    # The start screen has its own line for this.
    if not first_time or model.notice or model.sheet == "start":
        return model
    notice = Notice(_("Ready to play offline."))
    return replace(model, notice=notice, effects=(Later(_GLANCE, Intent("dismiss", notice.text)),))


def dismiss(model: Model, text: str) -> Model:
    """A timer names the notice that it was set for, and leaves a later one alone."""
    return model if text and model.notice != Notice(text) else replace(model, notice=None)


def update_ready(model: Model, _value: str) -> Model:
    return replace(model, notice=Notice(_("A new version is ready."), _("Update"), "update"))


HANDLERS: dict[str, Handler] = {
    "sheet": show_sheet,
    "settings": change_preferences,
    "preferences": restore_preferences,
    "resize": lambda model, aspect: replace(model, aspect=round(float(aspect), 2)),
    "dismiss": dismiss,
    "offline-ready": offline_ready,
    "update-ready": update_ready,
    "update": lambda model, _value: model.calling("update"),
    "installable": lambda model, _value: replace(model, installable=True),
    "install": lambda model, _value: replace(model, installable=False).calling("install"),
}
