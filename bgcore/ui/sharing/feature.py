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
from bgcore.ui.board import art
from bgcore.ui.shared import notices
from bgcore.ui.shared.reviews import LoadReview, review_of
from bgcore.ui.sharing import dice, match_link, result, share
from bgcore.ui.sharing.messages import (
    Copied,
    Copy,
    LinkMatch,
    MatchLink,
    Picture,
    ResultPicture,
    SharingMessage,
)
from bgcore.ui.sharing.snapshot import snapshot

_WITH_REVIEW = routes.Dice(), routes.ShareResult()


def update(model: Model, message: SharingMessage) -> Model:
    match message:
        case Copy(text):
            return model.with_effect(Ask(lambda host: host.copy(text), lambda _done: Copied()))
        case Picture(copy):
            if (session := share.shared(model)) is None:
                return model
            drawing = snapshot(session, model.preferences.home == "left")
            return _handed_out(model, "position.png", drawing, "copy" if copy else "save")
        case ResultPicture(way):
            if (session := model.mode.subject()) is None or session.game.result is None:
                return model
            drawing = result.picture(model, session, art.definitions())
            return _handed_out(model, "result.png", drawing, way)
        case LinkMatch():
            return match_link.offer(model)
        case routes.Follow(form):
            return match_link.follow(model, form)
        case Copied():
            return notices.show_briefly(model, _("Copied."))
        case _:
            assert_never(message)


def _handed_out(model: Model, name: str, drawing: str, way: str) -> Model:
    if way == "share":
        return model.with_effect(
            Ask(lambda host: host.share_picture(name, drawing), lambda _done: None)
        )
    if way == "save":
        return model.with_effect(
            Ask(lambda host: host.save_picture(name, drawing), lambda _done: None)
        )
    saved = Notify(_("This browser cannot copy a picture, so it was saved."))
    return model.with_effect(
        Ask(
            lambda host: host.copy_picture(name, drawing),
            lambda copied: Copied() if copied else saved,
        )
    )


def sheet(
    model: Model,
    dialog: routes.Share | routes.ShareResult | routes.Dice | routes.DiceCheck | MatchLink,
) -> Sheet | None:
    if isinstance(dialog, routes.Share):
        return share.sheet(model)
    if isinstance(dialog, MatchLink):
        return match_link.sheet(model, dialog)
    if isinstance(dialog, routes.ShareResult):
        return result.sheet(model)
    session = model.mode.subject()
    if session is None:
        return None
    if isinstance(dialog, routes.DiceCheck):
        return dice.checked(session)
    return dice.sheet(session, review_of(model, session).findings)


def follow(before: Model, model: Model) -> Model:
    """The luck in the Dice dialog and a picture's grade come from the stored review."""
    session = model.mode.subject()
    is_opened = any(each in model.dialogs and each not in before.dialogs for each in _WITH_REVIEW)
    if is_opened and session and session.id and not turn_in(session.seats):
        return model.send(LoadReview(session))
    return model


FEATURE = Feature(update=update, sheet=sheet, follow=follow)
