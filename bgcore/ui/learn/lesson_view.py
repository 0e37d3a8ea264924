"""A lesson's step: the board with its arrows, and the words beside it."""

from bgcore.language import N_, _
from bgcore.learning.course.lesson import Count, Show, Task
from bgcore.rules import BAR, Game
from bgcore.rules.hops import Hop
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.markup import button, row, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Spot
from bgcore.ui.learn import answering, lessons
from bgcore.ui.learn.messages import GoToStep, Pick
from bgcore.ui.learn.state import InLesson
from bgcore.ui.shared import reasons

_COUNTS = {
    "shots": N_("How many of the 36 rolls hit your blot?"),
    "pips": N_("What is your pip count?"),
    "lead": N_("By how many pips do you lead?"),
}


def scene(model: Model, mode: InLesson) -> Scene:
    step, game, title = mode.step, mode.focus(), _(mode.lesson.title)
    words = _words(model, mode)
    count = _("{number} of {count}").format(number=mode.number + 1, count=len(mode.lesson.steps))
    # The scores beside the board would give a pip count away.
    counting = " counting" if isinstance(step, Count) and not mode.solved else ""
    template = '<h2 class="lesson{}">{} <small>{}</small></h2>{}'
    return Scene(
        mode.table,
        viewer=mode.table.session.bottom,
        live=isinstance(step, Task) and not mode.solved,
        arrows=_arrows(mode),
        spots=_spots(model, mode, game),
        actions=_actions(model, mode),
        panel=html(template, counting, title, count, words),
        aloud=words,
        title=title,
    )


def _words(model: Model, mode: InLesson) -> Markup:
    step, game = mode.step, mode.focus()
    if isinstance(step, Show):
        return text("p", _(step.text))
    if mode.solved:
        return text("p", _(step.why))
    if isinstance(step, Count):
        return text("p", _(_COUNTS[step.what])) + (text("p", _(step.why)) if mode.missed else EMPTY)
    if step.guide:
        return text("p", _(step.guide))
    if not mode.missed:
        return text("p", answering.question(game))
    reason = reasons.as_markup(model, game, mode.judgement) if mode.judgement else EMPTY
    return text("p", _(step.why)) + reason


def _arrows(mode: InLesson) -> tuple[Hop, ...]:
    step, turn = mode.step, mode.table.session.turn
    if isinstance(step, Show):
        return tuple(Hop(*arrow) for arrow in step.arrows)
    if not (isinstance(step, Task) and turn and (step.guide or mode.missed)) or mode.solved:
        return ()
    left = list(answering.arrows(step.answer))
    for made in turn.steps:
        at = next((n for n, hop in enumerate(left) if hop.source == made.source), None)
        if at is None or made.target < left[at].target:
            return ()
        # What has been played of an arrow is rubbed out.
        rest = Hop(made.target, left[at].target)
        left[at : at + 1] = [rest] * (rest.source != rest.target)
    return tuple(left)


def _spots(model: Model, mode: InLesson, game: Game) -> tuple[Spot, ...]:
    if isinstance(mode.step, Show):
        theirs = game.position.opponent
        return tuple(
            Spot(1 - game.turn, BAR - point) if theirs[BAR - point] else Spot(game.turn, point)
            for point in mode.step.marks
        )
    return reasons.spots(model, game, mode.judgement) if mode.judgement else ()


def _actions(model: Model, mode: InLesson) -> Markup:
    step = mode.step
    if lessons.is_open(mode):
        if isinstance(step, Count):
            return row(*(button(str(number), Pick(number)) for number in step.choices))
        return answering.controls(mode.table)
    onward = lessons.onward(model, mode)
    if mode.number + 1 < len(mode.lesson.steps):
        back = button(_("Previous"), GoToStep(mode.key, mode.number - 1)) if mode.number else EMPTY
        return row(back or html("<span></span>"), button(_("Next"), onward, style="primary"))
    label = _("Next lesson") if isinstance(onward, GoToStep) else _("Done")
    return row(
        button(_("All lessons"), routes.Follow({"learn": "on"})),
        button(label, onward, style="primary"),
    )
