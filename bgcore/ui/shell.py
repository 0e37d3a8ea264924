"""Intents around the game: sheets, settings, and news from the browser."""

from dataclasses import replace
from typing import Any

from bgcore.analysis.practice import read_practice
from bgcore.errors import BackgammonError
from bgcore.formats.fields import parse_switch
from bgcore.language import _
from bgcore.ui import narration, notices
from bgcore.ui.model import Handler, Model, Notice, Status
from bgcore.ui.preferences import CHOICES, Preferences, read_preferences
from bgcore.ui.setup import DEFAULTS, parse_form, settings_of

NARROW = 0.7


def show_sheet(model: Model, name: str) -> Model:
    status = model.status if model.status.tone == "plain" else Status()
    sheet = name or ("" if model.session or model.editor else "start")
    notice = None if model.notice and model.notice.value == name else model.notice
    model = replace(
        model, sheet=sheet, status=status, selected=None, notice=notice if name else model.notice
    )
    return model.calling("list", reply="shelf") if name == "matches" else model


def change_preferences(model: Model, fields: str) -> Model:
    changes: dict[str, Any] = {
        name: value if name in CHOICES else parse_switch(name, value)
        for name, value in parse_form(fields).items()
    }
    return replace(model, preferences=replace(model.preferences, **changes))


def with_preferences(model: Model, preferences: Preferences) -> Model:
    form = DEFAULTS | parse_form(preferences.setup)
    # The start screen cannot be drawn from settings that make no sense.
    settings_of(form)
    return replace(model, preferences=preferences, form=form)


def restore_preferences(model: Model, text: str) -> Model:
    try:
        return with_preferences(model, read_preferences(text))
    except BackgammonError as error:
        news = _("Your settings cannot be read and were put aside. {cause}").format(cause=error)
        return replace(model, notice=Notice(news)).calling("setAside", "preferences")


def restore_practice(model: Model, text: str) -> Model:
    try:
        return replace(model, practice=read_practice(text))
    except BackgammonError as error:
        news = _("Your practice cannot be read and was put aside. {cause}").format(cause=error)
        return replace(model, notice=Notice(news)).calling("setAside", "practice")


def offline_ready(model: Model, first_time: str) -> Model:
    model = replace(model, offline_ready=True)
    # The start screen has its own line for this.
    if not first_time or model.notice or model.sheet == "start":
        return model
    return notices.glance(model, _("Ready to play offline."))


def translated(model: Model, _value: str) -> Model:
    """What was said in the last language is said anew, or dropped."""
    told = narration.prompt(model.shown.match) if model.shown else ""
    return replace(model, notice=None).saying(told)


def resize(model: Model, shapes: str) -> Model:
    """The screen's shape turns the board, so that a panel that opens beside it never does."""
    space, screen = map(float, shapes.split())
    return replace(model, aspect=round(space, 2), upright=screen < NARROW)


def dismiss(model: Model, text: str) -> Model:
    """A timer names the notice that it was set for, and leaves a later one alone."""
    return model if text and model.notice != Notice(text) else replace(model, notice=None)


def update_ready(model: Model, _value: str) -> Model:
    return replace(model, notice=Notice(_("A new version is ready."), _("Update"), "update"))


HANDLERS: dict[str, Handler] = {
    "sheet": show_sheet,
    "settings": change_preferences,
    "preferences": restore_preferences,
    "practice": restore_practice,
    "translated": translated,
    "resize": resize,
    "dismiss": dismiss,
    "offline-ready": offline_ready,
    "update-ready": update_ready,
    "update": lambda model, _value: model.calling("update"),
    "installable": lambda model, _value: replace(model, installable=True),
    "install": lambda model, _value: replace(model, installable=False).calling("install"),
}
