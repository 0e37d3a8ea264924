"""What the store has to do before the page is ready: an upgrade, the journal, the last match."""

from collections.abc import Callable
from functools import partial

from bgcore.errors import BackgammonError
from bgcore.language import _, figure
from bgcore.storage.database import StorageError
from bgcore.storage.kinds import AT_START
from bgcore.ui.app import routes
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import open_match
from bgcore.ui.app.messages import Message, Notify
from bgcore.ui.app.slicing import sliced
from bgcore.ui.shared.fair_play import NoteOpenPositions
from bgcore.ui.shell.messages import StorageFailed


async def open_store(host: Host, device: str) -> list[Message]:
    """Gives what the player has to be told."""
    told: list[Message] = []
    try:
        trouble = await _upgrade(host, device, told.append)
    except Exception as error:
        trouble = host.cause(error)
    text = _("Older matches could not be moved ({cause}). None is lost. Please make room.")
    told += [Notify(text.format(cause=trouble))] if trouble else []
    try:
        if not host.store.recover().issubset(AT_START):
            await host.load(routes.STORAGE)
        await host.store.flush()
    except Exception as error:
        told.append(StorageFailed(host.cause(error)))
    return told


async def last_match(host: Host, identity: str) -> Message | None:
    """What brings back the match that was last in play."""
    try:
        session = await open_match(host, identity)
    except StorageError as error:
        return StorageFailed(str(error))
    except BackgammonError as error:
        return None if error.code == "deleted" else Notify(str(error))
    return routes.Study(session) if session.imported else routes.Resume(session)


async def _upgrade(host: Host, device: str, send: Callable[[Message], object]) -> str:
    """Moves in what an earlier release has stored. Gives why it stopped short, if it did."""
    asking = _("To finish the update, close this game's other tabs.")
    released = await host.store.database.released(partial(host.say_while_starting, asking))
    if released is None:
        return ""

    def progress(count: int) -> None:
        host.say_while_starting(f"{_('Updating your saved matches…')} {figure(count, ',')}")

    progress(0)
    await host.load(routes.STORAGE)
    from bgcore.storage.restore import Restore

    report = await Restore(host.store, partial(sliced, host), progress, device).run(released)
    if report.has_seats:
        send(NoteOpenPositions())
    return "" if report.end == "whole" else report.cause or report.end
