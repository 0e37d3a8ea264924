"""Changes the preferences."""

from dataclasses import replace
from typing import Any

from bgcore.formats.fields import parse_switch
from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.app.preferences import CHOICES
from bgcore.ui.settings.view import sheet


def update(model: Model, message: routes.Prefer) -> Model:
    changes: dict[str, Any] = {
        name: value if name in CHOICES else parse_switch(name, value)
        for name, value in message.form.items()
    }
    return replace(model, preferences=replace(model.preferences, **changes))


FEATURE = Feature(update=update, sheet=sheet)
