"""Turns taps and typing into an answer, in a lesson and in a problem alike."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar, assert_never

from bgcore.analysis.judging.judgement import judge_action
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import IllegalActionError
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import Action, Game, Move, Phase, Resign, Roll, apply
from bgcore.rules.hops import Hop
from bgcore.rules.referee import out_of_turn
from bgcore.ui.app import inputs
from bgcore.ui.app.html import Markup
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import replace
from bgcore.ui.board import buttons, move_input
from bgcore.ui.learn.messages import Marked, Unmarked
from bgcore.ui.learn.state import InLesson, Posed, Solving
from bgcore.ui.shared import narration, reasons

P = TypeVar("P", bound=Posed)
Answer = Callable[[Model, P, Action | None], Model]
"""Is given a legal action. None is to roll."""

_WORDS: dict[str, inputs.Input] = {
    "": inputs.Proceed(),
    "next": inputs.Proceed(),
    "roll": inputs.RollDice(),
    "undo": inputs.Undo(),
    "hint": inputs.Hint(),
}


def meant(given: inputs.Input) -> inputs.Input:
    if isinstance(given, inputs.Command):
        return _WORDS.get(given.text.strip().lower()) or inputs.Decide(given.text.strip())
    return given


def take(model: Model, posed: P, given: inputs.Input, answer: Answer[P]) -> Model:
    table = posed.table
    match given:
        case inputs.Decide(action):
            typed = move_input.with_steps_made(table.session, parse_action(action))
            return answer(model, posed, _legal(table, typed))
        case inputs.Tap() | inputs.Lift() | inputs.Drop() | inputs.TakeStep():
            if move_input.proceeds(table, given):
                return answer(model, posed, _as_it_stands(table))
            model, after = move_input.moved(model, table, given)
            posed, play = replace(posed, table=after), move_input.stands(table, after)
            return answer(model, posed, play) if play else model.with_mode(posed)
        case inputs.Proceed() if not table.session.turn:
            # Enter also turns the pages, so it must not decide about the cube.
            return model.say(question(table.session.game))
        case inputs.Confirm() | inputs.RollDice() | inputs.Proceed():
            return answer(model, posed, _as_it_stands(table))
        case inputs.Undo():
            return model.with_mode(replace(posed, table=move_input.undone(table))).say(
                _("Taken back.")
            )
        case inputs.Hint():
            raise IllegalActionError("no-hint", _("Answer first. Then the best choice is shown."))
        case inputs.Key() | inputs.Command():
            return model
        case _:
            assert_never(given)


def question(game: Game) -> str:
    if game.dice:
        return _("How do you play {roll}?").format(roll=narration.roll(game.dice))
    if game.phase is Phase.CHOOSE:
        return _("Which double do you name?")
    return _("Double or roll?") if game.phase is Phase.ROLL else _("Take or pass?")


def controls(table: Table) -> Markup:
    turn = table.session.turn
    return buttons.decision(table.session, bool(turn and turn.steps))


def afresh(table: Table) -> Table:
    return Table(table.session.as_it_stood(0, 0))


def arrows(action: str) -> tuple[Hop, ...]:
    """Those of a play, and none for any other action."""
    parsed = parse_action(action) if "/" in action else None
    return parsed.hops if isinstance(parsed, Move) else ()


def jobs(model: Model) -> Iterator[Job[Any]]:
    posed = model.mode
    if not isinstance(posed, InLesson | Solving):
        return
    game = posed.focus()
    if posed.answer:
        task = partial(judge_action, game, *posed.answer, LEVELS[DEFAULT])
        key, done = ("answer", game, posed.answer), partial(Marked, game)
        yield Job(key, Rank.MOVE, game.settings.variant, (game,), task, done, Unmarked)
    elif posed.judgement:
        yield from reasons.jobs(model, game, posed.judgement)


def _as_it_stands(table: Table) -> Action | None:
    session = table.session
    if session.turn:
        return _legal(table, Move.of(session.turn.steps))
    if session.game.phase is not Phase.ROLL:
        raise out_of_turn(session.game)
    return None


def _legal(table: Table, action: Action) -> Action:
    if isinstance(action, Roll | Resign):
        raise IllegalActionError("exercise", _("That is not part of this exercise."))
    apply(table.session.game, action)
    return action
