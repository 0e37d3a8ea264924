"""Hands each of the library's messages to its handler."""

from typing import assert_never

from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.library import (
    backups,
    browsing,
    deleting,
    exporting,
    importing,
    players,
    refresh,
    reviewing,
)
from bgcore.ui.library import messages as m
from bgcore.ui.library.state import Browsing
from bgcore.ui.library.views import dialogs, screen


def update(model: Model, message: m.LibraryMessage) -> Model:
    mode = model.mode
    if isinstance(message, m.ScreenMessage):
        return browsing.update(model, mode, message) if isinstance(mode, Browsing) else model
    if isinstance(message, m.RefreshMessage):
        return refresh.update(model, message)
    if isinstance(message, m.ReviewingMessage):
        return reviewing.update(model, message)
    if isinstance(message, m.DeletingMessage):
        return deleting.update(model, message)
    if isinstance(message, m.PlayersMessage):
        return players.update(model, message)
    if isinstance(message, m.ImportMessage):
        return importing.update(model, message)
    if isinstance(message, m.BackupMessage):
        return backups.update(model, message)
    match message:
        case routes.Follow(form):
            return browsing.show(model, form)
        case m.OpenMatch(identity, how, at):
            return browsing.fetch(model, identity, how, at)
        case m.Opened(session, how, at):
            return browsing.use(model, session, how, at) if isinstance(mode, Browsing) else model
        case m.Export(kind):
            return exporting.start(model, kind)
        case m.Exported():
            return exporting.finish(model, message)
        case m.Trouble(text):
            return model.refuse(text)
        case _:
            assert_never(message)


def follow(_before: Model, model: Model) -> Model:
    is_restoring = model.state_of(backups.Copying).way == "restore"
    return refresh.follow(model, model.state_of(importing.Import).left or is_restoring)


FEATURE = Feature(
    update=update,
    scene=screen.scene,
    sheet=dialogs.sheet,
    lists=refresh.lists,
    follow=follow,
)
