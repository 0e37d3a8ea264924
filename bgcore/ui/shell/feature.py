"""What works in every mode: dialogs, Back, notices, and news from the browser."""

from dataclasses import replace
from typing import Any, assert_never

from bgcore.language import _
from bgcore.ui.app import effects, routes
from bgcore.ui.app import messages as shared
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Mode, Model, Notice
from bgcore.ui.app.scene import Status
from bgcore.ui.board.in_words import in_words
from bgcore.ui.play.state import Home
from bgcore.ui.shared import notices
from bgcore.ui.shared.downloads import download
from bgcore.ui.shell import menu, places, saving, way_back
from bgcore.ui.shell import messages as m
from bgcore.ui.shell.features import feature

NARROW = 0.7
"""The screen's shape turns the board, so that a panel that opens beside it never does."""


def update(model: Model, message: m.ShellMessage) -> Model:
    if isinstance(message, m.StoreMessage):
        return saving.update(model, message)
    match message:
        case routes.Follow():
            return model.enter(places.StudyTools())
        case shared.Open(dialog):
            asked_by_notice = model.notice and model.notice.message == message
            return (model.notify(None) if asked_by_notice else model).open(dialog)
        case shared.Back():
            return way_back.back(model)
        case shared.CloseDialogs() | m.Type():
            return model.with_dialogs()
        case shared.Notify(text, button, press):
            return model.notify(Notice(text, button, press))
        case shared.Dismiss(text):
            return (
                model if text and model.notice and model.notice.text != text else model.notify(None)
            )
        case shared.EngineFailed(cause):
            return notices.engine_trouble(model, cause, shared.RetryJobs())
        case shared.RetryJobs():
            return model.notify(None).with_effect(effects.WakeJobs())
        case shared.InstallApp():
            return _device(model, installable=False).with_effect(effects.Install())
        case shared.Failed(cause):
            return model.refuse(_("That did not work: {cause}").format(cause=cause))
        case shared.Unfetched(cause):
            text = _("A download failed ({cause}). Check your connection, and try again.")
            return model.refuse(text.format(cause=cause))
        case routes.DownloadMatch(kind):
            session = saving.nearest_match(model)
            return download(model, session.match, kind) if session else model
        case routes.Deleted(identity):
            return _without(model, identity)
        case m.Read():
            return _read(model)
        case m.Resized(space, width, height):
            upright = width < NARROW * height
            return _device(model, aspect=round(space, 2), upright=upright, window=(width, height))
        case m.Hidden(hidden):
            return _device(model, hidden=hidden)
        case m.Translated():
            # What was said in the last language is said anew, or dropped.
            return way_back.revived(model.notify(None).say(""))
        case m.NoEngine():
            return _device(model, has_engine=False)
        case m.OfflineReady(ready, first_time):
            model = _device(model, offline_ready=ready)
            # Home has its own line for this.
            tells = first_time and not isinstance(model.mode, Home)
            return notices.show_briefly(model, _("Ready to play offline.")) if tells else model
        case m.Installable():
            return _device(model, installable=True)
        case m.UpdateReady():
            text = _("A new version is ready.")
            return model.notify(Notice(text, _("Update"), m.UpdateNow(), lasting=True))
        case m.UpdateNow():
            return model.with_effect(effects.Update())
        case _:
            assert_never(message)


def _device(model: Model, **news: Any) -> Model:
    return replace(model, device=model.device._replace(**news))


def _without(model: Model, identity: str) -> Model:
    def stays(mode: Mode) -> bool:
        session = mode.subject()
        return session is None or session.id != identity

    modes = [mode for mode in model.modes if stays(mode)]
    if not stays(model.modes[0]):
        modes = [Home(), *(mode for mode in modes if not isinstance(mode, Home))]
    if modes[-1] is model.mode:
        return replace(model, modes=tuple(modes))
    return way_back.revived(model.show_only(*modes))


def _read(model: Model) -> Model:
    scene = feature(model.mode.feature).scene(model, model.mode)
    # While the screen is catching up, it is the present that a listener needs.
    session = (scene.status and model.mode.subject()) or scene.table.session
    viewer = session.game.turn if scene.viewer is None else scene.viewer
    words = in_words(session, viewer, with_pips=not scene.hides_pips)
    return replace(model.with_dialogs(), status=Status(words, "long"))


FEATURE = Feature(update=update, scene=places.scene, sheet=menu.sheet, reads=saving.READS)
