"""A problem on the board, and once it is answered, the best choices and the reason."""

from typing import assert_never

from bgcore.analysis.judging.judgement import Judgement
from bgcore.language import _, figure
from bgcore.learning.practice import due_problems
from bgcore.learning.problem_bank import GRADES
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.markup import button, figures, row, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.board import buttons
from bgcore.ui.learn import answering
from bgcore.ui.learn.learner import learner_of
from bgcore.ui.learn.messages import Analyse, NextProblem
from bgcore.ui.learn.state import Daily, Due, Listed, Rated, Solving
from bgcore.ui.shared import reasons
from bgcore.ui.shared.lesson_link import lesson_link

_OPTIONS = 3


def scene(model: Model, solving: Solving) -> Scene:
    game, judgement = solving.focus(), solving.judgement
    title, standing = _heading(model, solving)
    heading = html('<h2 class="lesson">{} <small>{}</small></h2>', title, standing)
    question = text("p", answering.question(game))
    asked = Scene(
        solving.table,
        viewer=solving.table.session.bottom,
        live=not (judgement or solving.answer),
        actions=buttons.THINKING if solving.answer else answering.controls(solving.table),
        panel=heading + question,
        aloud=question,
        phase="thinking" if solving.answer else "",
        title=title,
    )
    if judgement is None:
        return asked
    reason, advice = reasons.as_markup(model, game, judgement), judgement.advice
    theme = solving.puzzle.theme if solving.puzzle else ""
    theme = reasons.told(model, game, judgement).theme if judgement.grade else theme
    summary = text("p", advice.summary) if advice.summary else EMPTY
    return asked._replace(
        arrows=answering.arrows(advice.options[0].action),
        spots=reasons.spots(model, game, judgement),
        actions=row(
            button(_("Analyse"), Analyse()),
            button(
                _("Done") if _is_last(model, solving) else _("Next"), NextProblem(), style="primary"
            ),
        ),
        panel=heading + (reason or summary) + _options(judgement) + lesson_link([theme]),
        aloud=reason or summary,
    )


def _heading(model: Model, solving: Solving) -> tuple[str, str]:
    learner = learner_of(model)
    rating = _("Rating {rating}").format(rating=str(learner.progress.rating))
    if solving.gained is not None:
        rating += f" ({figure(solving.gained, '+d')})"
    match source := solving.source:
        case Daily():
            return _("Daily problem"), rating
        case Rated():
            grade = _(GRADES[solving.puzzle.grade]) if solving.puzzle else ""
            return _("Problems"), f"{grade} · {rating}"
        case Due(player):
            due = len(due_problems(learner.practice, player, model.world.today()))
            return _("Your errors"), _("Due: {count}").format(count=due)
        case Listed(title, positions, index):
            count = _("{number} of {count}").format(number=index + 1, count=len(positions))
            return title or _("Problems"), count if len(positions) > 1 else ""
        case _:
            assert_never(source)


def _is_last(model: Model, solving: Solving) -> bool:
    match solving.source:
        case Due(player):
            return not due_problems(learner_of(model).practice, player, model.world.today())
        case Listed(_title, positions, index):
            return index + 1 == len(positions)
    return False


def _options(judgement: Judgement) -> Markup:
    options = judgement.advice.options
    shown = sorted(
        {*range(len(options))[:_OPTIONS], judgement.made}, key=lambda n: -options[n].equity
    )
    return figures(
        {
            options[n].label + (f" ({_('played')})" if n == judgement.made else ""): [
                figure(options[n].equity, "+.3f"),
                figure(options[n].equity - options[0].equity, "+.3f") if n else "",
            ]
            for n in shown
        }
    )
