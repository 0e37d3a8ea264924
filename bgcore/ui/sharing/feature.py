"""Copies and saves what the dialogs offer."""

from typing import assert_never

from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.match.seats import turn_in
from bgcore.ui.app.messages import Notify
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.shared import notices
from bgcore.ui.shared.reviews import LoadReview, review_of
from bgcore.ui.sharing import dice, share
from bgcore.ui.sharing.messages import Copied, Copy, Picture, SharingMessage
from bgcore.ui.sharing.snapshot import snapshot


def update(model: Model, message: SharingMessage) -> Model:
    match message:
        case Copy(text):
            return model.with_effect(Ask(lambda host: host.copy(text), lambda _done: Copied()))
        case Picture(copy):
            return _picture(model, copy)
        case Copied():
            return notices.show_briefly(model, _("Copied."))
        case _:
            assert_never(message)


def _picture(model: Model, copy: bool) -> Model:
    session = share.shared(model)
    if session is None:
        return model
    drawing = snapshot(session, model.preferences.home == "left")
    if not copy:
        return model.with_effect(Ask(lambda host: host.save_picture(drawing), lambda _done: None))
    saved = Notify(_("This browser cannot copy a picture, so it was saved."))
    return model.with_effect(
        Ask(lambda host: host.copy_picture(drawing), lambda copied: Copied() if copied else saved)
    )


def sheet(model: Model, dialog: routes.Share | routes.Dice | routes.DiceCheck) -> Sheet | None:
    if isinstance(dialog, routes.Share):
        return share.sheet(model)
    session = model.mode.subject()
    if session is None:
        return None
    if isinstance(dialog, routes.DiceCheck):
        return dice.checked(session)
    return dice.sheet(session, review_of(model, session).findings)


def follow(before: Model, model: Model) -> Model:
    """The luck in the Dice dialog comes from the stored review."""
    session = model.mode.subject()
    is_opened = routes.Dice() in model.dialogs and routes.Dice() not in before.dialogs
    if is_opened and session and session.id and not turn_in(session.seats):
        return model.send(LoadReview(session))
    return model


FEATURE = Feature(update=update, sheet=sheet, follow=follow)
