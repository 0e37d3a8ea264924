"""Runs rollouts, keeps each with its position, and lets it replace a review's verdict."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from bgcore.analysis.judging.candidates import rolled_judgement
from bgcore.analysis.rollouts import rollout as rolling
from bgcore.analysis.rollouts.rollout import MOST_TRIALS, Rollout, is_final
from bgcore.analysis.rollouts.stored import read_rollout, rollout_document, rollout_key
from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document
from bgcore.language import _
from bgcore.storage.kinds.positions import ROLLOUT
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.session import Moment
from bgcore.ui.app.messages import EngineFailed
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.values import replace
from bgcore.ui.desk import messages as m
from bgcore.ui.desk.opinion import Opinion, case_of, opinion_of
from bgcore.ui.desk.rollout_state import Run, Runs, run_of, with_run
from bgcore.ui.desk.state import Hinting, Studying
from bgcore.ui.desk.tools import chosen_tab
from bgcore.ui.shared import notices
from bgcore.ui.shared.reviews import AmendReview, review_of

_BEST_FEW = 3


def update(model: Model, message: m.RolloutMessage) -> Model:
    match message:
        case m.ToggleRollout():
            opinion = opinion_of(model)
            return _toggled(model, opinion) if opinion and has_use(opinion) else model
        case m.RolledOut(rollout):
            run = run_of(model, rollout.game)
            return (
                _advanced(model, replace(run, rollout=rollout), rollout) if run.running else model
            )
        case _:
            assert_never(message)


def follow(before: Model, model: Model) -> Model:
    """Takes up the stored rollout of the position in focus, and stops those out of sight."""
    case, mode, aside = case_of(model), model.mode, model.aside
    at_desk = any(isinstance(each, Studying) for each in model.modes)
    for key, run in model.state_of(Runs).items():
        if run.running and not at_desk and not (aside and rollout_key(aside.game) == key):
            model = with_run(model, key, replace(run, running=False))
    if case is None:
        return model
    key = rollout_key(case.game)
    run, stored = run_of(model, case.game), model.stored(ROLLOUT).get(key)
    if stored is not None and stored is not run.stored and not run.running:
        running = {name: each for name, each in model.state_of(Runs).items() if each.running}
        return _read(model.with_state(Runs(running)), key, run, stored)
    earlier = case_of(before)
    arrived = earlier is None or earlier.game is not case.game or not earlier.reviewed
    if isinstance(mode, Studying) and case.reviewed and arrived:
        return _amended(model, run, mode.cursor)
    return model


def jobs(model: Model) -> Iterator[Job[Rollout]]:
    for key, run in model.state_of(Runs).items():
        if run.running and (rollout := run.rollout):
            step = rolling.roll_towards if run.goal else rolling.roll_contenders
            yield Job(
                ("rollout", key, run.goal, *((line.action, line.trials) for line in rollout.lines)),
                Rank.HINT if isinstance(model.aside, Hinting) else Rank.REVIEW,
                rollout.game.settings.variant,
                (rollout.game,),
                partial(step, rollout, run.goal or max(MOST_TRIALS, rollout.trials)),
                m.RolledOut,
                EngineFailed,
            )


def has_use(opinion: Opinion) -> bool:
    return opinion.run.running or (len(opinion.searched.options) > 1 and not opinion.best.exact)


def is_wanting(opinion: Opinion) -> bool:
    """Whether the button starts or resumes a rollout, rather than extending one."""
    kept = opinion.run.rollout
    if kept is None or not is_final(kept):
        return True
    rolled = opinion.advice.options[: len(kept.lines)]
    return not kept.is_cube and any(
        each not in (None, *rolled) for each in (opinion.picked, opinion.made)
    )


def _toggled(model: Model, opinion: Opinion) -> Model:
    notices.need_engine(model)
    game, run, mode = opinion.game, opinion.run, model.mode
    if run.running and run.rollout:
        return _ended(model, run, run.rollout)
    options = *opinion.searched.options[:_BEST_FEW], opinion.made, opinion.picked
    actions = [option.action for option in options if option]
    rollout = run.rollout or rolling.start_rollout(game, actions)
    if not rollout.is_cube:
        rollout = rolling.with_choices(rollout, actions)
    if isinstance(mode, Studying) and chosen_tab(model, mode) == "why":
        model = model.with_mode(replace(mode, tab="choices"))
    at = mode.cursor if isinstance(mode, Studying) and not mode.line else None
    goal = 2 * rollout.trials if is_final(rollout) else 0
    return with_run(
        model, rollout_key(game), replace(run, rollout=rollout, running=True, goal=goal, at=at)
    )


def _advanced(model: Model, run: Run, rollout: Rollout) -> Model:
    key, fewest = rollout_key(rollout.game), min(line.trials for line in rollout.lines)
    model = model.store(ROLLOUT, {key: rollout_document(rollout)})
    is_over = fewest >= run.goal if run.goal else is_final(rollout)
    return _ended(model, run, rollout) if is_over else with_run(model, key, run)


def _ended(model: Model, run: Run, rollout: Rollout) -> Model:
    run = replace(run, running=False, rollout=rollout if rollout.trials else None)
    return _amended(with_run(model, rollout_key(rollout.game), run), run, run.at)


def _read(model: Model, key: str, run: Run, stored: Document) -> Model:
    run, mode = replace(run, stored=stored), model.mode
    try:
        kept = read_rollout(stored)
    except BackgammonError as error:
        words = _("The saved rollout cannot be read. {cause}").format(cause=error)
        return with_run(model, key, run).notify(Notice(words))
    if run.rollout and not kept.is_cube:
        kept = rolling.with_choices(kept, [line.action for line in run.rollout.lines])
    run = replace(run, rollout=kept)
    at = mode.cursor if isinstance(mode, Studying) else None
    return _amended(with_run(model, key, run), run, at)


def _amended(model: Model, run: Run, at: Moment | None) -> Model:
    """A double and its answer lie next to each other, and share their rollout."""
    study, rollout = model.mode, run.rollout
    if not (isinstance(study, Studying) and at and rollout) or run.running or not is_final(rollout):
        return model
    findings, key = review_of(model, study.session).findings, rollout_key(rollout.game)
    for moment in ((at[0], at[1] + offset) for offset in (-1, 0, 1)):
        finding = findings.get(moment)
        old = finding and finding.judgement
        if not (finding and old) or old.trials == rollout.trials:
            continue
        game, made = study.session.game_at(moment), old.advice.options[old.made].action
        if rollout_key(game) == key and (new := rolled_judgement(game, old.advice, made, rollout)):
            model = model.send(AmendReview(study.session, replace(finding, judgement=new)))
    return model
