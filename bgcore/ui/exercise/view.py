"""A question on the board, and once it is answered, the best choices and the reason."""

from bgcore.analysis.advice import play_of
from bgcore.analysis.judging.judgement import Judgement
from bgcore.language import _
from bgcore.learning.collections.answers import Answer
from bgcore.rules import Game, Move, Phase
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import position_form
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.inputs import Decide
from bgcore.ui.app.markup import button, row, text
from bgcore.ui.app.messages import Back
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.board import buttons
from bgcore.ui.exercise import wording
from bgcore.ui.exercise.messages import NextQuestion, RepeatMissed, ShowOption
from bgcore.ui.exercise.quiz import Quiz
from bgcore.ui.exercise.state import Exercise
from bgcore.ui.shared import choice_words, reasons
from bgcore.ui.shared.fold import figures_button
from bgcore.ui.shared.lesson_link import lesson_link


def scene(model: Model, mode: Exercise) -> Scene:
    if isinstance(mode, Quiz) and mode.is_over:
        again = button(_("Repeat the missed"), RepeatMissed(), style="primary")
        actions = row(button(_("Done"), Back()), again if mode.missed else EMPTY)
        return asking(model, mode, mode.offer)._replace(actions=actions, aloud=EMPTY)
    if mode.question.answer:
        return _answered(model, mode, mode.question.answer)
    asked = asking(model, mode, text("p", wording.question(mode.focus())))
    return asked if mode.is_open else asked._replace(actions=buttons.THINKING, phase="thinking")


def asking(model: Model, mode: Exercise, words: Markup) -> Scene:
    """The board and its buttons, with these words beside it."""
    session, (title, standing) = mode.table.session, mode.heading(model)
    actions = buttons.decision(session, bool(session.turn and session.turn.steps))
    if session.game.phase is Phase.ROLL:
        double = button(_("Double"), Decide("double"))
        no_double = button(_("No double"), Decide("no double"))
        actions = text("div", joined([double, no_double]), "row long-words")
    return Scene(
        mode.table,
        viewer=session.bottom,
        live=mode.is_open,
        actions=actions,
        panel=html('<h2 class="exercise">{} <small>{}</small></h2>{}', title, standing, words),
        aloud=words,
        title=title,
    )


def analyse_button(mode: Exercise) -> Markup:
    form = position_form(mode.focus(), mode.table.session.bottom)
    return button(_("Analyse"), routes.Follow(form))


def _answered(model: Model, mode: Exercise, answer: Answer) -> Scene:
    game, question = mode.focus(), mode.question
    kept, shown, judgement = question.kept, question.option, question.judgement
    reason, own = _reason(model, game, answer, judgement), answer.judgement
    theme = reasons.told(model, game, own).theme if own and own.grade else ""
    lesson = lesson_link([theme or question.theme], in_race=not game.position.contact)
    parts = (
        text("h3", kept.name) if kept.name else EMPTY,
        wording.note(kept.note),
        _choices(model, game, answer, shown),
        reason,
        text("p", wording.source(answer), "quiet") if answer.trials else EMPTY,
        text("div", row(lesson, figures_button(model)), "in-view") if answer.options else EMPTY,
    )
    play = play_of(game, answer.options[shown].action) if shown < len(answer.options) else None
    # A quiz's next position may have nothing to decide, and so a Next button in the same place.
    go_on = NextQuestion(mode.at) if isinstance(mode, Quiz) else Decide("next")
    onward = button(_("Done") if mode.is_last(model) else _("Next"), go_on, style="primary")
    return asking(model, mode, joined(parts))._replace(
        arrows=Move.of(play.steps).hops if play else (),
        spots=reasons.spots(model, game, judgement) if judgement else (),
        actions=row(analyse_button(mode), onward),
        aloud=reason,
    )


def _reason(model: Model, game: Game, answer: Answer, judgement: Judgement | None) -> Markup:
    if judgement is None:
        return EMPTY
    if answer.trials:
        # The search's figures would contradict the rollout's, so only its story is told.
        found = reasons.told(model, game, judgement)
        return choice_words.advised(found.better, found.why) if found.reasons else EMPTY
    if judgement.made:
        return choice_words.of_another(model, game, judgement)
    return choice_words.of_the_best(game, judgement.advice)


def _choices(model: Model, game: Game, answer: Answer, shown: int) -> Markup:
    options = answer.options
    if model.preferences.figures:
        summary = answer.judgement.advice.summary if answer.judgement and not answer.trials else ""
        return (text("h3", summary) if summary else EMPTY) + _options(answer, shown)
    if shown >= len(options):
        return EMPTY
    own = None if answer.made is None else options[answer.made]
    return choice_words.cards(
        game, options, options[shown], lambda option: ShowOption(options.index(option)), own
    )


def _options(answer: Answer, shown: int) -> Markup:
    def option(index: int) -> Markup:
        label = answer.options[index].label
        yours = text("b", _("{choice} (yours)").format(choice=label))
        face = yours if index == answer.made else text("span", label)
        face += text("span", wording.value(answer, index))
        return button("", ShowOption(index), style="chosen" if index == shown else "", face=face)

    return text("div", joined(map(option, range(len(answer.options)))), "picks")
