"""A lesson's step: the board with its arrows, and the words beside it."""

from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.reasons.reason import Reason
from bgcore.analysis.reasons.wording import SENTENCES
from bgcore.language import N_, _
from bgcore.learning.course.answers import answer_of, label_of
from bgcore.learning.course.glossary import unexplained
from bgcore.learning.course.lesson import Count, Show, Task
from bgcore.rules import BAR, Move
from bgcore.rules.hops import Hop
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.inputs import Decide
from bgcore.ui.app.markup import button, icon_button, row, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Spot
from bgcore.ui.exercise import view, wording
from bgcore.ui.learn.guidance import guidance, has_strayed
from bgcore.ui.learn.lessons import InLesson
from bgcore.ui.learn.messages import GoToStep
from bgcore.ui.shared import choice_words, reasons

_FACTS = 2
_COUNTS = {
    "shots": N_("How many of the 36 rolls hit your blot?"),
    "pips": N_("What is your pip count?"),
    "lead": N_("By how many pips do you lead?"),
}


def scene(model: Model, mode: InLesson) -> Scene:
    judgement = mode.question.answer.judgement if mode.question.answer else None
    asked = view.asking(model, mode, _words(model, mode, judgement))._replace(arrows=_arrows(mode))
    asked = asked._replace(panel=asked.panel + _too_early(mode))
    if mode.number and (mode.is_open or mode.is_last_step):
        # The row under the board is full.
        asked = asked._replace(tools=icon_button(_("Previous"), "back", _previous(mode)))
    if judgement:
        asked = asked._replace(spots=reasons.spots(model, mode.focus(), judgement))
    if not mode.is_open:
        desk = view.analyse_button(mode) if isinstance(mode.step, Task) else EMPTY
        return asked._replace(
            spots=_spots(mode), actions=_page_buttons(model, mode), panel=asked.panel + desk
        )
    if isinstance(mode.step, Count):
        choices = (button(str(number), Decide(str(number))) for number in mode.step.choices)
        return asked._replace(live=False, actions=row(*choices), hides_pips=True)
    return asked


def _too_early(mode: InLesson) -> Markup:
    """These classes hide the pip counts and "Money session" until the course has explained them."""
    early = unexplained("pips, for money", mode.key, mode.number)
    pips = "before-pips" if "pip" in early else ""
    money = "before-money" if "for money" in early and not mode.focus().settings.length else ""
    return html('<i class="{} {}" hidden></i>', pips, money)


def _words(model: Model, mode: InLesson, judgement: Judgement | None) -> Markup:
    step = mode.step
    if isinstance(step, Show):
        return text("p", _(step.text))
    why = text("p", _(step.why))
    if mode.solved:
        return why
    if isinstance(step, Count):
        return text("p", _(_COUNTS[step.what])) + (why if mode.missed else EMPTY)
    if step.guide:
        words, control = guidance(step, mode.table, model.preferences.tap_to_select)
        return text("p", words, control and f"points-to-{control}")
    if mode.missed:
        return _correction(model, mode, step, judgement)
    return text("p", wording.question(mode.focus()))


def _correction(model: Model, mode: InLesson, task: Task, judgement: Judgement | None) -> Markup:
    """The lesson's reason speaks of the right answer, so it follows on that answer's name."""
    better = _("Better: {choice}.").format(choice=label_of(task, mode.focus()))
    if not (judgement and judgement.grade):
        return choice_words.advised(better, _(task.why))
    found = reasons.told(model, mode.focus(), judgement)
    if not model.preferences.figures:
        facts = [each for each in found.reasons[1:] if _adds(each, mode)]
        found = found._replace(reasons=tuple(facts[:_FACTS]))
    why = f"{_(task.why)} {found.why}".strip()
    return choice_words.advised(better, why, [choice_words.verdict(model, judgement)])


def _adds(reason: Reason, mode: InLesson) -> bool:
    """The lesson gives the idea. The coach adds facts that name their play, in known words."""
    english = SENTENCES.get(reason.code, "")
    return "play}" in english and not unexplained(english, mode.key, mode.number)


def _arrows(mode: InLesson) -> tuple[Hop, ...]:
    step, turn = mode.step, mode.table.session.turn
    if isinstance(step, Show):
        return tuple(Hop(*arrow) for arrow in step.arrows)
    if not (isinstance(step, Task) and turn and (step.guide or mode.missed)) or mode.solved:
        return ()
    if has_strayed(step, turn):
        return ()
    play = answer_of(step)
    left = list(play.hops) if isinstance(play, Move) else []
    for made in turn.steps:
        at = next((n for n, hop in enumerate(left) if hop.source == made.source), None)
        if at is None or made.target < left[at].target:
            return ()
        # What has been played of an arrow is rubbed out.
        rest = Hop(made.target, left[at].target)
        left[at : at + 1] = [rest] * (rest.source != rest.target)
    return tuple(left)


def _spots(mode: InLesson) -> tuple[Spot, ...]:
    game = mode.focus()
    theirs = game.position.opponent
    return tuple(
        Spot(1 - game.turn, BAR - point) if theirs[BAR - point] else Spot(game.turn, point)
        for point in (mode.step.marks if isinstance(mode.step, Show) else ())
    )


def _previous(mode: InLesson) -> GoToStep:
    return GoToStep(mode.key, mode.number - 1)


def _page_buttons(model: Model, mode: InLesson) -> Markup:
    # Each page's button has its own message, so a double tap cannot turn two pages.
    onward = mode.onward(model)
    if mode.is_last_step:
        label = _("Next lesson") if isinstance(onward, GoToStep) else _("Done")
        lessons = button(_("All lessons"), routes.Follow({"learn": "on"}))
        return row(lessons, button(label, onward, style="primary"))
    back = button(_("Previous"), _previous(mode))
    gap = html("<span></span>")
    return row(back if mode.number else gap, button(_("Next"), onward, style="primary"))
