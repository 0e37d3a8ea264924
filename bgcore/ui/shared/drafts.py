"""What has been typed into a form and not yet saved. It outlasts the dialog, and the page."""

import json
from contextlib import suppress

from bgcore.errors import BackgammonError
from bgcore.formats.documents import clean, load
from bgcore.storage.kinds.profile import DRAFT
from bgcore.storage.per_device import PerDevice
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form

SEEN = "seen"
"""A draft's field for the texts that its form showed at first. Saving replaces only those."""


class Drafted(Message, feature="shell"):
    identity: str
    seen: str
    form: Form


def draft_of(model: Model, identity: str) -> Form:
    """Empty if there is none. The feature has to read DRAFT."""
    text = model.stored(DRAFT).get(identity, PerDevice()).on(model.world.device)
    with suppress(BackgammonError):
        return {name: clean(value, name) for name, value in load(text or "{}").items()}
    return {}


def with_draft(model: Model, identity: str, form: Form) -> Model:
    """An empty form ends the draft."""
    if form == draft_of(model, identity):
        return model
    world, draft = model.world, model.stored(DRAFT).get(identity, PerDevice())
    return model.store(DRAFT, {identity: draft.set(world.device, world.time(), json.dumps(form))})


def seen_texts(model: Model, identity: str, shown: str) -> list[str]:
    """Those of the draft, which may be older than the dialog, or else `shown`. Both are JSON."""
    return texts_in(draft_of(model, identity).get(SEEN, shown))


def texts_in(seen: str) -> list[str]:
    with suppress(ValueError, TypeError):
        return list(map(str, json.loads(seen)))
    return []
