"""Makes a stored match of a transcription, and has it reviewed."""

from dataclasses import replace
from functools import partial

from bgcore.language import _
from bgcore.rules import Match
from bgcore.storage.kinds.matches import SAVE
from bgcore.storage.kinds.transcriptions import TRANSCRIPTION, versions
from bgcore.storage.matches import merge_match
from bgcore.storage.texts import Texts
from bgcore.storage.transaction import Transaction
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import open_match, save_of
from bgcore.ui.app.match.session import History, Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.slicing import sliced
from bgcore.ui.transcription import editing
from bgcore.ui.transcription.state import Finished, Transcribing


def finish(model: Model, mode: Transcribing) -> Model:
    if mode.sheet.misfit:
        model = editing.go_to(model, mode, mode.sheet.fitting)
        return model.refuse(f"{_('Correct this turn first.')} {model.status.text}")
    if not mode.sheet.match.games:
        return model
    store = partial(_store, mode.identity, mode.sheet.match, model.world.time())
    return model.with_effect(Ask(store, Finished))


def review(model: Model, session: Session) -> Model:
    if model.session_of(session.id):
        # A desk that lies below shows the match as it was before the correction.
        model = model.send(routes.Deleted(session.id))
    return model.send(routes.Study(session)).send(routes.Review())


async def _store(identity: str, match: Match, time: int, host: Host) -> Session:
    """After a correction the match takes the place of what was stored, and its notes move over."""
    session = Session(identity, match, own=(), imported=True).with_match(match)

    async def put(transaction: Transaction) -> str:
        history = History((identity,), time)
        holders = await transaction.holders([identity])
        typed = await transaction.get(TRANSCRIPTION, identity) or Texts()
        # Once it has gone on in two ways, a stored match may be that of the other version.
        is_correction = len(holders) == 1 and len(versions(typed)) < 2
        for each in holders:
            if (earlier := await transaction.get(SAVE, each)) and "record" in earlier:
                corrects = tuple(earlier.get("corrects", ()))
                corrects += (earlier["facts"]["fingerprint"],) if is_correction else ()
                history = history._replace(corrects=max(history.corrects, corrects, key=len))
        save = await sliced(host, save_of(replace(session, history=history), time))
        return (await merge_match(transaction, identity, save)).id

    return await open_match(host, await host.store.change(put))
