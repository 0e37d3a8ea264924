"""The buttons for a person's decision, in whichever mode it is made."""

from functools import lru_cache

from bgcore.language import _, ngettext, spoken
from bgcore.rules import Game, Phase, Step, Turn
from bgcore.rules.cube import against_beavering, against_offering
from bgcore.rules.dice import FACES
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.inputs import Confirm, Decide, RollDice, TakeStep, Undo
from bgcore.ui.app.markup import button, icon, row, text
from bgcore.ui.app.match.session import Session
from bgcore.ui.board.art import die_icon
from bgcore.ui.board.in_words import step_in_words
from bgcore.ui.shared import narration

THINKING = html('<div class="row thinking" aria-hidden="true"><i></i><i></i><i></i></div>')


def undo(enabled: bool) -> Markup:
    return button(_("Undo"), Undo(), symbol="undo", enabled=enabled)


def double(game: Game) -> Markup:
    """Or else a gap, so that what lies beside it keeps its place."""
    if against_offering(game) is not None:
        return html("<span></span>")
    return button(_("Double"), Decide("double"), style="apart")


def decision(session: Session, may_undo: bool, between: Markup = EMPTY) -> Markup:
    """`between` lies between Undo and Confirm."""
    game = session.game
    match game.phase:
        case Phase.OPENING | Phase.ROLL:
            return row(double(game), button(_("Roll"), RollDice(), style="primary"))
        case Phase.MOVE:
            done = bool(session.turn and session.turn.complete)
            return _undo_and_confirm(may_undo, between, done, spoken())
        case Phase.CHOOSE:
            return text("div", joined(_named_double(game, die) for die in FACES), "pad")
        case Phase.DOUBLED | Phase.BEAVERED:
            beavers = game.phase is Phase.DOUBLED and against_beavering(game) is None
            return row(
                button(_("Pass"), Decide("pass")),
                button(_("Beaver"), Decide("beaver")) if beavers else EMPTY,
                button(_("Take"), Decide("take"), style="primary"),
            )
        case Phase.RESIGNED:
            accept = button(_("Accept"), Decide("accept"), style="primary")
            return row(button(_("Reject"), Decide("reject")), accept)
    return EMPTY


@lru_cache(maxsize=8)
def _undo_and_confirm(may_undo: bool, between: Markup, done: bool, _language: str) -> Markup:
    confirm = button(_("Confirm"), Confirm(), style="primary", symbol="check", enabled=done)
    return row(undo(may_undo), between, confirm)


def steps(session: Session) -> Markup:
    """Every step that may come next. They show only while one of them has the focus."""
    if session.turn is None or session.game.phase is not Phase.MOVE:
        return EMPTY
    # Either die may bear off the same checker.
    found = dict(_step_button(step, spoken()) for step in reversed(session.turn.next_steps()))
    return joined(reversed(found.values()))


@lru_cache(maxsize=512)
def _step_button(step: Step, _language: str) -> tuple[str, Markup]:
    words = step_in_words(step)
    return words, button(words, TakeStep(step.source, step.die))


def _named_double(game: Game, die: int) -> Markup:
    count = len(Turn.begin(game.position, (die, die)).due)
    again = count == 4
    steps = ngettext("{count} step", "{count} steps", count).format(count=count)
    label = _("{roll}: {steps}, then roll again") if again else _("{roll}: {steps}, no extra roll")
    template = "{}<small>{}×{}</small>"
    face = html(template, die_icon(die, game.turn), count, icon("again") if again else EMPTY)
    label = label.format(roll=narration.roll((die, die)), steps=steps)
    return button(label, Decide(f"choose {die}"), face=face, style="" if again else "short")
