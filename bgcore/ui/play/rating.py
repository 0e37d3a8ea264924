"""Enters a match against the computer on the ladder: its result, or that it has had help."""

from contextlib import suppress
from functools import partial

from bgcore.analysis.ladder import Outcome
from bgcore.storage.database import StorageError
from bgcore.storage.kind import Key
from bgcore.storage.kinds.ladder import OUTCOME, STANDING
from bgcore.storage.kinds.profile import ONLY
from bgcore.storage.ladder import recount
from bgcore.ui.app.effects import Ask, Save, SaveMatch
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.seats import opponent_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Value
from bgcore.ui.play.unfinished import has_ended_elsewhere
from bgcore.ui.shared import ladder, results
from bgcore.ui.shared.fair_play import COMMON_PLAYS


class _Struck(Value):
    """The matches that this visit has already entered as not counting."""

    ids: frozenset[str] = frozenset()


def follow(before: Model, model: Model) -> Model:
    held = {each.id: each for mode in model.modes if (each := mode.subject()) and each.id}
    for session in held.values():
        if session.computer is None:
            continue
        earlier = before.session_of(session.id)
        if session.match.winner is None:
            model = _while_open(model, session, is_new=earlier is None)
        elif earlier and earlier.match.winner is None:
            model = _ended(model, session)
    return model


def _while_open(model: Model, session: Session, is_new: bool) -> Model:
    if not session.match.helped and _is_studied(model, session):
        model, session = model.map_session(session.id, Session.helped), session.helped()
        # A match that has only just been opened is not saved otherwise.
        model = model.with_effect(SaveMatch(session)) if is_new else model
    identity, struck = results.first_id(session), model.state_of(_Struck).ids
    if identity in struck or not results.no_longer_rated(session) or results.never_rated(session):
        return model
    # Entered at once, so that no copy without the help can count later.
    entry = Save(OUTCOME, {identity: Outcome(model.world.time())})
    return model.with_state(_Struck(struck | {identity})).with_effect(entry)


def _is_studied(model: Model, session: Session) -> bool:
    """Whether a rated match is at the desk in the middle of a game, or its present position is
    there or being played out."""
    mode, position = model.mode, session.game.position
    is_studying = mode.feature in ("desk", "playout")
    if not is_studying or session.game.result or results.never_rated(session):
        return False
    subject, focus = mode.subject(), mode.focus()
    if subject and subject.id == session.id:
        return True
    is_same = focus is not None and focus.position in (position, position.flipped())
    return is_same and session.log.plays >= COMMON_PLAYS


def _ended(model: Model, session: Session) -> Model:
    if results.never_rated(session) or results.no_longer_rated(session):
        return model
    settings, won = session.match.settings, session.match.winner != session.computer
    # Where checkers are paid for, one game can bring any length of match.
    length = 1 if settings.variant.pays_by_checker else settings.length
    outcome = Outcome(model.world.time(), length, opponent_in(session.seats), won)
    model = model.with_effect(Save(OUTCOME, {session.id: outcome}))
    # Added at once, so that the standing goes into the journal beside the outcome. Adding up all
    # outcomes needs the database, which may be full, and the tab may close before that.
    standing = ladder.standing(model)
    is_new = standing.last != session.id and not has_ended_elsewhere(model, session.id)
    model = model.store(STANDING, {ONLY: standing.after(session.id, outcome)} if is_new else {})
    added = OUTCOME.item(session.id, outcome).text if is_new else ""
    return model.with_effect(Ask(partial(_verify, session.id, added), lambda _done: None))


async def _verify(identity: str, added: str, host: Host) -> None:
    """Adds up again, unless the stored outcome is the one that was `added` to the standing.

    Another tab or device may have ended this match already, or had help in it.
    """
    with suppress(StorageError):
        await host.store.flush()
        if await host.store.texts([Key(identity, OUTCOME.name)]) != [added]:
            await recount(host.store)
