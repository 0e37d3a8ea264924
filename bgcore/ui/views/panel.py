"""Beside the board: the players, the score, the buttons and the result."""

from html import escape

from bgcore.language import _, ngettext
from bgcore.rules import HAND, OFF, Game, Phase, Turn
from bgcore.rules.cube import against_offering
from bgcore.rules.dice import FACES
from bgcore.rules.position import pips
from bgcore.ui import narration, timing
from bgcore.ui.clock import SECOND, reading, seconds
from bgcore.ui.decisions import may_switch_table, taken_back
from bgcore.ui.lessons import LESSONS
from bgcore.ui.model import Model, Notice
from bgcore.ui.session import Session
from bgcore.ui.views.art import die_icon
from bgcore.ui.views.markup import button, chip, icon, icon_button, row, text

_LOW = 30 * SECOND
_THINKING = '<div class="row thinking" aria-hidden="true"><i></i><i></i><i></i></div>'


def heading(model: Model, session: Session) -> str:
    game = session.game
    title = _(narration.RULE_SETS[game.settings.variant.name])
    terms = "".join(
        text("span", term, "term")
        for term in [*narration.terms(game), *[_("With help")] * session.match.helped]
    )
    stakes = text("span", narration.stakes(game.settings.length))
    menu = icon_button(_("Menu"), "menu", "sheet", "menu")
    if model.has_engine and not (model.editor or model.exercise):
        menu = icon_button(_("Hint"), "bulb", "hint") + menu
    elif model.exercise:
        menu = icon_button(_("Leave the exercise"), "close", "leave-exercise") + menu
    clock = model.session.clock if model.session else None
    if clock and session.clock and not session.studying and session.match.winner is None:
        label = _("Restart the clock") if clock.paused else _("Pause the clock")
        menu = icon_button(label, "run" if clock.paused else "pause", "pause") + menu
    return f'<div class="title">{text("h1", title)}<p>{stakes}{terms}</p></div>{menu}'


def player(model: Model, session: Session, seat: int) -> str:
    game, side = session.game, session.sides[seat]
    score = session.match.score
    facts = []
    if model.preferences.show_pips:
        facts.append(narration.pips(pips(side)))
    if side[OFF]:
        facts.append(_("{count} off").format(count=side[OFF]))
    if not session.may_hit(seat):
        facts.append(_("no hits yet"))
    if side[HAND]:
        facts.append(_("{count} in hand").format(count=side[HAND]))
    if seat == session.computer:
        facts.append(_(narration.OPPONENTS[session.opponent]))
    total = text("b", score[seat])
    if game.settings.stake:
        total += text("small", narration.money(game.settings, score[seat] - score[1 - seat]))
    line = " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)
    active = game.phase not in (Phase.OVER, Phase.OPENING) and game.decider == seat
    return (
        f'<div class="player{" active" * active}"{" aria-current=true" * active}>'
        f"{chip(seat)}"
        f'<div class="who">{text("b", session.match.players[seat])}'
        f"{text('small', line)}</div>{_clock(model, session, seat)}"
        f'<div class="score" title="{escape(_("Score"))}">{total}</div></div>'
    )


def _clock(model: Model, session: Session, seat: int) -> str:
    clock, ticking = timing.clock_now(model), model.ticking
    if clock is None or session.clock is None or session.studying or seat == session.computer:
        return ""
    runs = bool(ticking and ticking.player == seat)
    delay = clock.delay_left(ticking.move) if ticking and runs else 0
    style = " runs" * runs + " low" * (clock.left[seat] <= _LOW)
    return (
        f'<div class="clock{style}" role="timer">{text("b", reading(clock.left[seat]))}'
        f"{text('small', f'+{seconds(delay)}' if delay else '')}</div>"
    )


def actions(model: Model, session: Session) -> str:
    """The buttons for the present decision. While frames run, they do nothing."""
    buttons = _mode_buttons(model, session) or _buttons(model, session)
    return f"<fieldset{' disabled' * bool(model.frames)}>{buttons}</fieldset>"


def _mode_buttons(model: Model, session: Session) -> str:
    """The buttons when the board is not simply being played on."""
    exercise = model.exercise
    if model.editor:
        play = button(_("Play"), "sheet", "play-from", style="primary")
        return row(button(_("Cancel"), "edit-cancel"), button(_("Analyse"), "edit-done"), play)
    if model.check and model.check.judgement:
        again = button(_("Think again"), "think-again", style="primary")
        return row(
            button(_("Play on"), "insist"),
            icon_button(_("Show the best"), "bulb", "think-again", "hint"),
            again,
        )
    if model.check:
        return _THINKING
    if exercise and exercise.solved is not None:
        onward = button(
            _("Next"), "practise", session.match.players[session.bottom], style="primary"
        )
        if exercise.lesson is not None:
            more = exercise.lesson + 1 < len(LESSONS)
            onward = (
                button(_("Next"), "lesson", str(exercise.lesson + 1), style="primary")
                if more
                else ""
            )
        return row(button(_("Done"), "leave-exercise"), onward)
    if model.studying:
        ways = {
            "back-game": _("Previous game"),
            "back": _("Back"),
            "on": _("Forward"),
            "on-game": _("Next game"),
        }
        steps = [button(label, "step", way, symbol=way, face="") for way, label in ways.items()]
        finished = model.session and model.session.match.winner is not None
        return (
            f'<div class="steps">{"".join(steps)}'
            f"{button(_('Done') if finished else _('Resume'), 'leave-study')}</div>"
        )
    return ""


def _buttons(model: Model, session: Session) -> str:
    game = session.game
    by_computer = game.decider == session.computer
    throws_for_it = session.manual_dice and not model.computer_decides and game.phase is Phase.ROLL
    if by_computer and game.phase not in (Phase.OPENING, Phase.OVER) and not throws_for_it:
        return _THINKING
    may_undo = bool(model.first_die or taken_back(session))
    undo = button(_("Undo"), "undo", symbol="undo", enabled=may_undo)
    match game.phase:
        case Phase.OPENING | Phase.ROLL:
            double = "<span></span>"
            if against_offering(game) is None and not by_computer:
                double = button(_("Double"), "command", "double", style="apart")
            if session.manual_dice:
                return row(double, undo) + _dice_pad(model, game)
            return row(double, button(_("Roll"), "proceed", style="primary"))
        case Phase.MOVE:
            done = bool(session.turn and session.turn.complete)
            confirm = button(_("Confirm"), "proceed", style="primary", symbol="check", enabled=done)
            table = icon_button(_("Enter on the other table"), "swap", "command", "table")
            return row(undo, table if may_switch_table(session.log) else "", confirm)
        case Phase.CHOOSE:
            return f'<div class="pad">{"".join(_named_double(game, die) for die in FACES)}</div>'
        case Phase.DOUBLED | Phase.BEAVERED:
            beavers = game.settings.beavers and game.phase is Phase.DOUBLED
            return row(
                button(_("Pass"), "command", "pass"),
                button(_("Beaver"), "command", "beaver") if beavers else "",
                button(_("Take"), "command", "take", style="primary"),
            )
        case Phase.RESIGNED:
            accept = button(_("Accept"), "command", "accept", style="primary")
            return row(button(_("Reject"), "command", "reject"), accept)
    onward = button(_("Next game"), "proceed", style="primary")
    if session.match.winner is not None:
        onward = button(_("Rematch"), "rematch", style="primary")
    return row(button(_("Review"), "review", symbol="chart", enabled=model.has_engine), onward)


def _dice_pad(model: Model, game: Game) -> str:
    thrower = int(model.first_die is not None) if game.phase is Phase.OPENING else game.turn
    keys = (
        button(_("Die {die}").format(die=die), "die", str(die), face=die_icon(die, thrower))
        for die in FACES
    )
    return f'<div class="pad">{"".join(keys)}</div>'


def _named_double(game: Game, die: int) -> str:
    count = len(Turn.begin(game.position, (die, die)).due)
    again = count == 4
    steps = ngettext("{count} step", "{count} steps", count).format(count=count)
    label = _("{roll}: {steps}, then roll again") if again else _("{roll}: {steps}, no extra roll")
    face = f"{die_icon(die, game.turn)}<small>{count}×{icon('again') if again else ''}</small>"
    label = label.format(roll=narration.roll((die, die)), steps=steps)
    return button(label, "command", f"choose {die}", face=face, style="" if again else "short")


def result(session: Session) -> str:
    game = session.game
    if game.result is None:
        return ""
    verdict = text("h2", narration.verdict(session.match).removesuffix("."))
    return f'<div class="card">{verdict}{text("p", narration.arithmetic(game, game.result))}</div>'


def notice(news: Notice | None) -> str:
    if news is None:
        return ""
    action = button(news.button, news.intent, news.value, style="primary") if news.button else ""
    close = icon_button(_("Dismiss"), "close", "dismiss")
    return f"<div>{text('p', news.text)}{action}{close}</div>"
