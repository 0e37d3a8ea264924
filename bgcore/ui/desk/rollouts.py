"""Runs rollouts, keeps each with its position, and lets it replace a review's verdict."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from bgcore.analysis.judging.candidates import rolled_advice, rolled_judgement
from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.rollouts import rollout as rolling
from bgcore.analysis.rollouts.rollout import MOST_TRIALS, Rollout, is_final, is_outdated, leading
from bgcore.analysis.rollouts.settings import USUAL
from bgcore.analysis.rollouts.stored import read_rollouts, rollout_document, rollout_key
from bgcore.engine.trials import TrialSettings
from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document
from bgcore.language import _
from bgcore.rules import Game
from bgcore.storage.kinds.positions import ROLLOUT
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.session import Moment
from bgcore.ui.app.messages import EngineFailed
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.values import replace
from bgcore.ui.desk import messages as m
from bgcore.ui.desk import rollout_form
from bgcore.ui.desk.opinion import Opinion, case_of, opinion_of
from bgcore.ui.desk.rollout_state import Run, Runs, run_of, with_run
from bgcore.ui.desk.state import Hinting, Studying
from bgcore.ui.desk.tools import chosen_tab
from bgcore.ui.shared import notices
from bgcore.ui.shared.reviews import AmendReview, review_of

_BEST_FEW = 3
_ROUNDED = 1e-4
"""A stored review's figures are this near to those that it was given."""


def update(model: Model, message: m.RolloutMessage) -> Model:
    match message:
        case m.ToggleRollout():
            opinion = opinion_of(model)
            return _toggled(model, opinion) if opinion and has_use(opinion) else model
        case m.StartRollout(form):
            opinion = opinion_of(model)
            if not (opinion and has_use(opinion)):
                return model
            return _started(model, opinion, *rollout_form.read(form)).with_dialogs()
        case m.ShowRollout(engine, settings):
            opinion = opinion_of(model)
            return _shown(model, opinion, engine, tuple(settings)) if opinion else model
        case m.CopyRollout(text):
            return model.with_effect(Ask(lambda host: host.copy(text), lambda _done: m.Copied()))
        case m.Copied():
            return notices.show_briefly(model, _("Copied."))
        case m.RolledOut(rollout):
            run = run_of(model, rollout.game)
            is_awaited = run.running and run.rollout and run.rollout.is_like(rollout)
            return _advanced(model, run.showing(rollout), rollout) if is_awaited else model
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
            reached = ((line.action, line.trials) for line in rollout.lines)
            yield Job(
                ("rollout", key, rollout.settings, run.goal, *reached),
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
    run, shown = opinion.run, opinion.run.rollout
    if shown is None:
        return _started(model, opinion, USUAL, 0)
    if run.running:
        return _ended(model, run, shown)
    goal = 0 if is_wanting(opinion) else 2 * shown.trials
    model = _started(model, opinion, shown.settings, run.goal if _lacks(shown, run.goal) else goal)
    if is_outdated(shown):
        words = _("An earlier engine made this rollout. It is kept, and today's plays it again.")
        return model.notify(Notice(words))
    return model


def _started(model: Model, opinion: Opinion, settings: TrialSettings, goal: int) -> Model:
    """Of the choices that matter, and of those that the rollout on show has."""
    notices.need_engine(model)
    game, run, mode = opinion.game, opinion.run, model.mode
    options = *opinion.searched.options[:_BEST_FEW], opinion.made, opinion.picked
    actions = run.rollout.actions if run.rollout else []
    actions += (option.action for option in options if option)
    rollout = rolling.resumed(rolling.start_rollout(game, actions, settings), run.rollouts)
    if isinstance(mode, Studying) and chosen_tab(model, mode) == "why":
        model = model.with_mode(replace(mode, tab="choices"))
    at = mode.cursor if isinstance(mode, Studying) and not mode.line else None
    run = replace(run.showing(rollout), running=True, goal=goal, at=at)
    return _run_on(model, run, rollout)


def _shown(model: Model, opinion: Opinion, engine: str, settings: tuple[int, ...]) -> Model:
    """Stops another one that is running."""
    run = opinion.run
    for each in run.others:
        if (each.engine, each.settings) == (engine, settings):
            model = _ended(model, replace(run.showing(each), goal=0), each)
    return model.with_dialogs()


def _lacks(rollout: Rollout, trials: int) -> bool:
    return any(line.trials < trials for line in rollout.lines)


def _advanced(model: Model, run: Run, rollout: Rollout) -> Model:
    model = model.store(ROLLOUT, {rollout_key(rollout.game): rollout_document(rollout)})
    return _run_on(model, run, rollout)


def _run_on(model: Model, run: Run, rollout: Rollout) -> Model:
    goes_on = _lacks(rollout, run.goal) if run.goal else not is_final(rollout)
    key = rollout_key(rollout.game)
    return with_run(model, key, run) if goes_on else _ended(model, run, rollout)


def _ended(model: Model, run: Run, rollout: Rollout) -> Model:
    run = replace(run, running=False)
    if not rollout.trials:
        run = replace(run, goal=0, rollout=None)
        run = run.showing(leading(run.others)) if run.others else run
    return _amended(with_run(model, rollout_key(rollout.game), run), run, run.at)


def _read(model: Model, key: str, run: Run, stored: Document) -> Model:
    run, mode = replace(run, stored=stored), model.mode
    try:
        kept = read_rollouts(stored)
    except BackgammonError as error:
        words = _("The saved rollout cannot be read. {cause}").format(cause=error)
        return with_run(model, key, run).notify(Notice(words))
    shown = rolling.resumed(run.rollout, kept) if run.rollout else leading(kept)
    run = replace(run, rollout=None, others=tuple(kept)).showing(shown)
    at = mode.cursor if isinstance(mode, Studying) else None
    return _amended(with_run(model, key, run), run, at)


def _amended(model: Model, run: Run, at: Moment | None) -> Model:
    """By the most trusted rollout. A double and its answer are neighbours, and share that."""
    study = model.mode
    if not (isinstance(study, Studying) and at and run.rollouts) or run.running:
        return model
    rollout = leading(run.rollouts)
    if not is_final(rollout):
        return model
    findings, key = review_of(model, study.session).findings, rollout_key(rollout.game)
    for moment in ((at[0], at[1] + offset) for offset in (-1, 0, 1)):
        finding = findings.get(moment)
        old = finding and finding.judgement
        if not (finding and old):
            continue
        game, made = study.session.game_at(moment), old.advice.options[old.made].action
        if rollout_key(game) != key or _is_by(rollout, game, old):
            continue
        if new := rolled_judgement(game, old.advice, made, rollout):
            model = model.send(AmendReview(study.session, replace(finding, judgement=new)))
    return model


def _is_by(rollout: Rollout, game: Game, judgement: Judgement) -> bool:
    """Unlike rollouts may have as many trials, so the figures tell."""
    if judgement.trials != rollout.trials:
        return False
    old, new = judgement.advice.options, rolled_advice(game, judgement.advice, rollout).options
    return all(abs(a.equity - b.equity) < _ROUNDED for a, b in zip(old, new, strict=False))
