"""Takes back a step, a named double or a manual roll. Thrown dice stand."""

from bgcore.language import _
from bgcore.rules import Choose, Move, Roll
from bgcore.rules.referee import Entry
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.board import move_input
from bgcore.ui.play.state import playing, with_table


def undo(model: Model) -> Model:
    table = playing(model).table
    if table.first_die:
        return with_table(model, table._replace(first_die=None))
    earlier = _before_the_dice(table.session)
    table = Table(earlier) if earlier else move_input.undone(table)
    return with_table(model, table).play_sound("step").say(_("Taken back."))


def possible(table: Table) -> bool:
    session = table.session
    steps = session.turn and session.turn.steps and not session.game.settings.touch_move
    return bool(table.first_die or steps or _before_the_dice(session))


def _before_the_dice(session: Session) -> Session | None:
    log = session.log
    if session.turn and session.turn.steps:
        return None
    entries = log.entries
    # Dice that were played without a person's say may still have been mistyped.
    while entries and _was_unasked(entries[-1], session):
        entries = entries[:-1]
    last = entries[-1].action if entries else None
    named = isinstance(last, Choose) and entries is log.entries
    if named or (isinstance(last, Roll) and session.manual_dice):
        return session.with_log(log.cut(len(entries) - 1))
    return None


def _was_unasked(entry: Entry, session: Session) -> bool:
    if entry.player == session.computer:
        return isinstance(entry.action, Move | Choose)
    return isinstance(entry.action, Move) and not entry.steps
