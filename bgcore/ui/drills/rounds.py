"""Begins a round, takes its answers, and books them."""

import re
from contextlib import suppress

from bgcore.errors import FormatError, IllegalActionError
from bgcore.formats import parse_position
from bgcore.formats.fields import parse_choice
from bgcore.language import _
from bgcore.learning.drills.answers import read_figure
from bgcore.learning.drills.questions import DRILLS, ROUND, can_ask
from bgcore.learning.drills.record import Attempt
from bgcore.storage.kinds.drills import DRILL
from bgcore.ui.app import inputs
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.messages import Unfetched
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.drills import clock
from bgcore.ui.drills.positions import gather
from bgcore.ui.drills.state import SKIPPED, Gathered, Round
from bgcore.ui.exercise import input as exercise_input
from bgcore.ui.shared.typed_lines import Word, word_in


def follow(model: Model, form: Form) -> Model:
    """The round that the address holds, or else a new one."""
    drill = DRILLS[parse_choice("drills", form["drills"], DRILLS)]
    positions = tuple(form.get("positions", "").split()[:ROUND])
    if not positions:
        secret, place = model.world.secret(), _place(model)
        return model.with_effect(
            Ask(
                lambda host: gather(host, drill, secret),
                lambda found: Gathered(drill, found, place),
                Unfetched,
            )
        )
    if not all(can_ask(drill, parse_position(each)) for each in positions):
        raise IllegalActionError("no-question", _("This drill cannot ask about that position."))
    at = min(max(numbers(form.get("at", "")), default=0), len(positions) - 1)
    mode = Round.of(drill, positions, at, numbers(form.get("times", ""))[: at + ("answer" in form)])
    mode = replace(mode, spent=max(numbers(form.get("spent", "")), default=0))
    if answer := form.get("answer"):
        # It was counted before the reload. If it does not fit, the question is open.
        with suppress(FormatError):
            mode = _with_answer(mode, None if answer == SKIPPED else read_figure(drill, answer))
    return exercise_input.begin(model, mode, {})


def numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]{1,9}", text)))


def begin(model: Model, found: Gathered) -> Model:
    # A player who has gone elsewhere meanwhile is not pulled back.
    if found.asked_from != _place(model):
        return model
    return exercise_input.begin(model, Round.of(found.drill, found.positions), {})


def _place(model: Model) -> tuple[str, int]:
    return model.mode.kind, len(model.modes)


def take(model: Model, mode: Round, given: inputs.Input) -> Model:
    match given:
        case inputs.Command(text) if text.strip() and not word_in(text):
            return answer(model, mode, text) if mode.is_open else model
        case _ if not mode.is_open:
            return exercise_input.take(model, mode, given)
        case inputs.Proceed():
            return answer(model, mode, mode.typed)
        case inputs.Command(text) if word_in(text) is Word.ENTER:
            return answer(model, mode, mode.typed)
        # A click on the board takes the focus from the box, and typing has to go on.
        case inputs.Key(name) if name in tuple("0123456789.,%"):
            return model.with_mode(replace(mode, typed=mode.typed + name))
        case inputs.Undo():
            return model.with_mode(replace(mode, typed=mode.typed[:-1]))
    return model


def answer(model: Model, mode: Round, typed: str) -> Model:
    """What is no figure is refused, and does not count."""
    return book(model, mode, read_figure(mode.drill, typed))


def book(model: Model, mode: Round, given: float | None) -> Model:
    mode, world = _with_answer(clock.stopped(model, mode), given), model.world
    attempt = Attempt(world.time(), world.today(), mode.drill, mode.spent, mode.mark != "wrong")
    if attempt.right:
        mode, model = replace(mode, times=(*mode.times, mode.spent)), model.play_sound("end")
    return model.store(DRILL, {str(attempt.day): (attempt,)}).with_mode(mode).say(mode.status())


def _with_answer(mode: Round, given: float | None) -> Round:
    return replace(mode, question=replace(mode.question, booked=True), given=given)
