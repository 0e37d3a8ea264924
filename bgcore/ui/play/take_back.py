"""Takes back a whole turn against the computer. The dice come as they came before."""

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules import Beaver, Choose, Double, Move, Phase, Take, plays
from bgcore.rules.referee import Entry
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import replace
from bgcore.ui.play import flow
from bgcore.ui.play.state import playing


def possible(session: Session) -> bool:
    return _last_choice(session) is not None


def take_back(model: Model) -> Model:
    state = playing(model)
    session, index = state.session, _last_choice(state.session)
    if index is None:
        raise IllegalActionError("no-turn", _("There is no turn to take back."))
    # A roll follows from the seed and its number, so the same ones come again.
    earlier = replace(session, turn=None).with_log(session.log.cut(index))
    state = replace(state, table=Table(earlier.helped()), frames=(), sound="", not_doubling=None)
    model = model.with_dialogs().with_aside(None).with_mode(state).play_sound("step")
    return flow.settle(model.say(_("Taken back. The dice stay the same.")))


def _last_choice(session: Session) -> int | None:
    """The index of the person's last entry that could have been otherwise."""
    game = session.game
    if session.computer is None or game.phase is Phase.OVER or game.settings.touch_move:
        return None
    entries = session.log.entries
    own = (at for at in reversed(range(len(entries))) if entries[at].player != session.computer)
    return next((at for at in own if _was_chosen(entries[at])), None)


def _was_chosen(entry: Entry) -> bool:
    before = entry.before
    if isinstance(entry.action, Move) and before.dice:
        return len(plays(before.position, before.dice)) > 1
    return isinstance(entry.action, Choose | Double | Take | Beaver)
