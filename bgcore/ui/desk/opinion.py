"""The best that is known of the decision in focus: a review's word, a search's or a rollout's."""

from dataclasses import replace
from typing import Any, NamedTuple

from bgcore.analysis.advice import NO_DOUBLE, Advice, Option, advise
from bgcore.analysis.judging.candidates import deepened, option_for, rolled_advice
from bgcore.analysis.judging.judgement import BLUNDER, Judgement, judge_among
from bgcore.analysis.review.finding import Finding
from bgcore.analysis.rollouts.rollout import is_final
from bgcore.engine.calls import EngineTask
from bgcore.engine.levels import DEFAULT, LEVELS, Level
from bgcore.engine.stakes import unit
from bgcore.formats import format_action
from bgcore.rules import Action, Game, Phase, Roll
from bgcore.ui.app.model import Model
from bgcore.ui.desk.questions import Question
from bgcore.ui.desk.rollout_state import Run, run_of
from bgcore.ui.desk.state import QUICK, Hinting, Inquiry, Studying
from bgcore.ui.shared.reviews import review_of

_DECISIONS = (Phase.ROLL, Phase.MOVE, Phase.CHOOSE, Phase.DOUBLED, Phase.BEAVERED)


class Case(NamedTuple):
    """A decision, and how it is looked at."""

    game: Game
    inquiry: Inquiry
    level: str = DEFAULT
    made: str = ""
    reviewed: Judgement | None = None


class Opinion(NamedTuple):
    case: Case
    searched: Advice
    advice: Advice
    """The same with a rollout's figures."""
    run: Run
    made: Option | None
    picked: Option
    refining: bool

    @property
    def game(self) -> Game:
        return self.case.game

    @property
    def best(self) -> Option:
        return self.advice.options[0]

    @property
    def ranked(self) -> list[Option]:
        """As they are listed. A play does not move up just because it was looked at closely.

        A rollout's figures do not compare finely with a search's, so its contenders stay ahead.
        """
        best, *others = self.advice.options
        blunder = best.equity - BLUNDER * unit(self.game.settings.variant)
        if not self.advice.cube:
            others.sort(
                key=lambda each: (not each.interval or each.equity <= blunder, -each.equity)
            )
        return [best, *others]

    @property
    def loser(self) -> Option | None:
        """The choice that needs explaining: the one picked, or else the runner-up."""
        others = self.advice.options[1:]
        return self.picked if self.picked is not self.best else next(iter(others), None)

    @property
    def pair(self) -> tuple[Option, Option] | None:
        """The two that are compared."""
        rival = option_for(self.game, self.advice, self.case.inquiry.rival)
        if rival and rival is not self.picked:
            return rival, self.picked
        return (self.best, self.loser) if self.loser else None


def finding_at(model: Model, study: Studying) -> Finding | None:
    return None if study.line else review_of(model, study.session).findings.get(study.cursor)


def case_of(model: Model) -> Case | None:
    mode, aside = model.mode, model.aside
    if isinstance(aside, Hinting):
        return Case(aside.game, aside.inquiry)
    if not isinstance(mode, Studying) or mode.focus().phase not in _DECISIONS:
        return None
    if mode.at_open_decision and not mode.revealed:
        return None
    action, finding = mode.entry and mode.entry.action, finding_at(model, mode)
    made = format_action(action) if isinstance(action, Action) else ""
    made = NO_DOUBLE if isinstance(action, Roll) else made
    return Case(
        mode.focus(), mode.inquiry, mode.level, made, finding.judgement if finding else None
    )


def opinion_of(model: Model) -> Opinion | None:
    case = case_of(model)
    if case is None:
        return None
    found, wanted = _search(model, case)
    if found is None:
        return None
    game, run = case.game, run_of(model, case.game)
    advice = rolled_advice(game, found, run.rollout) if run.rollout else found
    made = option_for(game, advice, case.made)
    picked = option_for(game, advice, case.inquiry.picked) or made or advice.options[0]
    return Opinion(case, found, advice, run, made, picked, bool(wanted))


def questions(model: Model) -> list[Question[Any]]:
    case = case_of(model)
    return [*_search(model, case)[1]] if case else []


def searching(game: Game, level: str) -> Question[Advice]:
    return Question(advise, game, LEVELS[level])


def judging(opinion: Opinion) -> Question[Judgement] | None:
    """Of the choice that needs explaining, once its figures have settled."""
    loser, rollout = opinion.loser, opinion.run.rollout
    if loser is None or opinion.refining:
        return None
    rolled = rollout.trials if rollout and is_final(rollout) and not opinion.run.running else 0
    advice = opinion.advice if rolled else opinion.searched
    if advice.options[0].action == loser.action or not option_for(
        opinion.game, advice, loser.action
    ):
        return None
    few = tuple(
        each for n, each in enumerate(advice.options) if not n or each.action == loser.action
    )
    trials = rolled if loser.interval else 0
    return Question(_judged, opinion.game, replace(advice, options=few), loser.action, trials)


def judgement_of(model: Model, opinion: Opinion) -> Judgement | None:
    question, reviewed = judging(opinion), opinion.case.reviewed
    found = question.answer(model) if question else None
    # A review's own is there at once, and tells the same story.
    if reviewed and reviewed.made and opinion.picked is opinion.made:
        loss = opinion.best.equity - opinion.picked.equity
        return reviewed if not found or abs(loss - reviewed.loss) < 5e-4 else found
    return found


def _judged(game: Game, advice: Advice, action: str, trials: int) -> EngineTask[Judgement]:
    """It needs no engine, but takes too long to be done for every drawing."""
    yield from ()
    return judge_among(game, advice, action, trials)


def _weighed(
    game: Game, level: Level, actions: tuple[str, ...], advice: Advice
) -> EngineTask[Advice]:
    return deepened(game, advice, actions, level)


def _search(model: Model, case: Case) -> tuple[Advice | None, list[Question[Advice]]]:
    """The best advice so far, and the question that will better it."""
    game, level = case.game, LEVELS[case.level]
    full = searching(game, case.level)
    advice = full.answer(model)
    if advice is None:
        quick = searching(game, QUICK)
        advice = case.reviewed.advice if case.reviewed else quick.answer(model)
        return advice, [full if advice else quick]
    asked = tuple(filter(None, (case.made, *case.inquiry.asked)))
    if set(asked) <= {advice.options[0].action}:
        return advice, []
    # Until the latest pick is searched, the earlier ones keep their figures and their places.
    latest = [
        Question(_weighed, game, level, asked[:count], given=advice)
        for count in range(len(asked), 0, -1)
    ]
    known = next(filter(None, (each.answer(model) for each in latest)), None)
    if known is None and case.reviewed:
        known = case.reviewed.advice
    return known or advice, [] if latest[0].answer(model) else latest[:1]
