"""The table during play."""

from dataclasses import replace

from bgcore.language import _
from bgcore.rules import Phase
from bgcore.rules.dice import FACES
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.inputs import Hint
from bgcore.ui.app.markup import button, icon_button, row, text
from bgcore.ui.app.match.clock import SECOND, reading, seconds
from bgcore.ui.app.match.seats import DiceSource, Local
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.board import buttons, move_list
from bgcore.ui.board.art import die_icon
from bgcore.ui.play import undo
from bgcore.ui.play.clock import clock_now
from bgcore.ui.play.input import may_switch_table
from bgcore.ui.play.messages import EnterDie, Pause, SwitchTable, ToggleResult
from bgcore.ui.play.state import Playing
from bgcore.ui.play.views import result

_LOW = 30 * SECOND


def scene(model: Model, state: Playing) -> Scene:
    frame = state.frames[0] if state.frames else None
    table = Table(frame.session) if frame else state.table
    if clock := clock_now(model, state):
        table = table._replace(session=replace(table.session, clock=clock))
    session = table.session
    one_sided = session.seats[0] != session.seats[1]
    return Scene(
        table,
        viewer=session.bottom if one_sided else None,
        live=not (frame or state.computer_decides or state.waits),
        trace=True,
        tools=_tools(model, state),
        clocks=(_clock(state, table, 0), _clock(state, table, 1)),
        actions=_actions(model, state, table),
        result=result.card(model, state, session),
        moves=move_list.one_game(session, len(session.match.games) - 1),
        status=frame.status if frame else None,
        phase="waiting" if state.waits else ("thinking" if state.computer_decides else ""),
        company=state.shared.company if state.shared else None,
    )


def _tools(model: Model, state: Playing) -> Markup:
    hints = model.device.has_engine and state.session.dice is not DiceSource.SHARED
    tools = icon_button(_("Hint"), "bulb", Hint()) if hints else EMPTY
    if state.put_aside is state.session.game:
        tools = icon_button(_("Show the result"), "flag", ToggleResult())
    clock = state.session.clock
    if clock is None or state.session.match.winner is not None:
        return tools
    label = _("Restart the clock") if clock.paused else _("Pause the clock")
    return icon_button(label, "run" if clock.paused else "pause", Pause()) + tools


def _clock(state: Playing, table: Table, player: int) -> Markup:
    clock, ticking = table.session.clock, state.ticking
    if clock is None or table.session.seats[player] != Local():
        return EMPTY
    runs = bool(ticking and ticking.player == player)
    delay = clock.delay_left(ticking.move) if ticking and runs else 0
    style = (" runs" if runs else "") + (" low" if clock.left[player] <= _LOW else "")
    template = '<div class="clock{}" role="timer"><b>{}</b><small>{}</small></div>'
    return html(template, style, reading(clock.left[player]), f"+{seconds(delay)}" if delay else "")


def _actions(model: Model, state: Playing, table: Table) -> Markup:
    session = table.session
    game, local = session.game, session.seat == Local()
    if game.phase is Phase.OVER:
        return result.buttons(model, session, undo.possible(table))
    throws = game.phase is Phase.OPENING or (
        game.phase is Phase.ROLL and (local or not state.computer_decides)
    )
    if session.manual_dice and throws:
        double = buttons.double(game) if local else html("<span></span>")
        return row(double, buttons.undo(undo.possible(table))) + _dice_pad(table)
    if not local or state.waits:
        return buttons.THINKING
    switch = button(_("Other table"), SwitchTable()) if may_switch_table(session.log) else EMPTY
    return buttons.decision(session, undo.possible(table), switch)


def _dice_pad(table: Table) -> Markup:
    game = table.session.game
    thrower = int(table.first_die is not None) if game.throws_for_start else game.turn
    keys = (
        button(_("Die {die}").format(die=die), EnterDie(die), face=die_icon(die, thrower))
        for die in FACES
    )
    return text("div", joined(keys), "pad")
