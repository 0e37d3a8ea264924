"""The coach's panel beside the board: hints, the tutor, the review and exercises."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from bgcore import analysis
from bgcore.engine.calls import Chances
from bgcore.formats import parse_action
from bgcore.language import _, ngettext
from bgcore.rules import Game, Move
from bgcore.rules.hops import Hop
from bgcore.ui import hints, reviewing, study
from bgcore.ui.lessons import LESSONS
from bgcore.ui.model import Model
from bgcore.ui.modes import Consult, Exercise
from bgcore.ui.views import editor, report
from bgcore.ui.views.markup import button, figures, icon_button, row, text

if TYPE_CHECKING:
    from bgcore.analysis.judgement import Advice, Option
    from bgcore.analysis.rollout import Rollout

_OPTIONS = 6


def coach(model: Model) -> str:
    if model.editor:
        return editor.form(model.editor)
    parts = [_exercise(model.exercise)] if model.exercise else []
    if model.studying:
        parts.append(_review(model))
    if model.consult:
        parts.append(_consult(model, model.consult))
    return "".join(parts)


def aloud(model: Model) -> str:
    """The gist of the panel, for a screen reader to speak whenever it changes."""
    exercise, consult = model.exercise, model.consult
    if exercise and exercise.lesson is not None:
        return text("p", _lesson_words(exercise.lesson, exercise.solved))
    if model.review.pending:
        return text("p", _("Reviewing the match…"))
    if consult is None or consult.advice is None or consult.refining:
        return ""
    best = _("Best: {choice}.").format(choice=consult.advice.options[0].label)
    return _verdict(model) + text("p", consult.advice.summary or best)


def _verdict(model: Model) -> str:
    judgement = hints.judgement_at(model)
    if not (judgement and judgement.grade):
        return ""
    grade = _("Blunder") if judgement.grade == "blunder" else _("Error")
    lead = text("b", f"{grade}, −{judgement.loss:.3f}.")
    return f'<p class="{judgement.grade}">{lead} {escape(judgement.reason)}</p>'


def arrows_shown(model: Model) -> tuple[Hop, ...]:
    """The option that is picked in a hint, or else the play that a replay comes to."""
    consult, session = model.consult, model.session
    if (
        model.editor
        or session is None
        or (not model.studying and session.turn and session.turn.steps)
    ):
        return ()
    if consult and consult.advice and consult.advice.kind == "play":
        action = parse_action(consult.advice.options[consult.chosen].action)
        return action.hops if isinstance(action, Move) else ()
    entry = study.entry_at(model) if model.studying else None
    return Move.of(entry.steps).hops if entry else ()


def _exercise(exercise: Exercise) -> str:
    if exercise.lesson is None:
        return ""
    words = _lesson_words(exercise.lesson, exercise.solved)
    return text("h2", _(LESSONS[exercise.lesson].title)) + text("p", words)


def _lesson_words(number: int, solved: bool | None) -> str:
    return _(LESSONS[number].praise if solved else LESSONS[number].task)


def _review(model: Model) -> str:
    findings, pending = model.review
    if pending:
        bar = (
            f'<progress max="{len(findings) + len(pending)}" value="{len(findings)}'
            f'" aria-label="{escape(_("Review"))}"></progress>'
        )
        return row(bar, button(_("Cancel"), "stop-review"))
    if not findings:
        played = model.session and study.end_of(model.session.match) != (0, 0)
        return row(button(_("Review the match"), "review", symbol="chart")) if played else ""
    errors = reviewing.errors(model)
    earlier, later = (
        bool(errors) and errors[0] < model.cursor,
        bool(errors) and errors[-1] > model.cursor,
    )
    return report.graph(model) + row(
        button(
            _("Error"),
            "step",
            "back-error",
            symbol="back",
            enabled=earlier,
            name=_("Previous error"),
        ),
        button(_("Report"), "sheet", "report"),
        button(
            _("Error"),
            "step",
            "on-error",
            symbol="on",
            style="trailing",
            enabled=later,
            name=_("Next error"),
        ),
    )


def _consult(model: Model, consult: Consult) -> str:
    advice, finding = (
        consult.advice,
        model.review.findings.get(model.cursor) if model.studying else None,
    )
    if advice is None:
        idle = (
            finding.skipped
            if finding and finding.skipped
            else _("There is nothing to decide here.")
        )
        return text("p", _("Thinking…") if consult.refining else idle, "quiet")
    judgement = hints.judgement_at(model)
    parts = [_verdict(model)]
    made = judgement.made if judgement and judgement.advice is advice else None
    if advice.summary:
        parts.append(text("h2", advice.summary))
    shown = [index for index in range(len(advice.options)) if index < _OPTIONS or index == made]
    options = "".join(_option(model, consult, advice, index, made) for index in shown)
    parts.append(f'<div class="options">{options}</div>')
    if advice.cube:
        parts.append(_cube(advice.cube))
    if consult.rollout:
        parts.append(_rollout(consult.rollout))
    chosen = advice.options[consult.chosen]
    live = not model.studying and not model.exercise
    mwc = model.preferences.match_chances
    parts.append(
        row(
            button(_("Play it"), "command", chosen.action, style="primary") if live else "",
            button(_("Stop") if consult.rolling else _("Roll out"), "rollout"),
            button(_("Equity") if mwc else _("Match %"), "settings", f"match_chances={not mwc}")
            if consult.game.settings.length
            else "",
            icon_button(_("Close the hint"), "close", "hint") if live else "",
        )
    )
    return "".join(parts)


def _option(model: Model, consult: Consult, advice: Advice, index: int, made: int | None) -> str:
    option, best = advice.options[index], advice.options[0]
    worth = _worth(model, consult.game, option)
    behind = f"{option.equity - best.equity:+.3f}" if index and option.equity < best.equity else ""
    details = [_chances(consult.game, option.chances)] if option.chances else []
    details.append(_("{count}-ply").format(count=option.plies) + "…" * consult.refining)
    label = option.label + (f" ({_('played')})" if index == made else "")
    face = (
        text("b", label)
        + text("span", worth)
        + text("small", " · ".join(details))
        + text("small", behind)
    )
    return button(
        "",
        "option",
        str(index),
        face=face,
        style="chosen" * (index == consult.chosen),
    )


def _worth(model: Model, game: Game, option: Option) -> str:
    chance = (
        analysis.judgement.match_winning_chance(game, option.equity)
        if model.preferences.match_chances
        else None
    )
    return f"{option.equity:+.3f}" if chance is None else f"{chance:.2%}"


def _chances(game: Game, chances: Chances) -> str:
    if game.settings.variant.pays_by_checker:
        return _("wins {wins:.1%}").format(wins=chances.win)
    return _("wins {wins:.1%}, gammons {gammons:.0%}/{against:.0%}").format(
        wins=chances.win,
        gammons=chances.gammon + chances.backgammon,
        against=chances.lose_gammon + chances.lose_backgammon,
    )


def _cube(equities: tuple[float, float, float]) -> str:
    names = _("No double"), _("Double/take"), _("Double/pass")
    return figures(
        {name: [f"{equity:+.3f}"] for name, equity in zip(names, equities, strict=True)},
        caption=_("For the doubler"),
    )


def _rollout(rollout: Rollout) -> str:
    trials = rollout.estimates[0].trials
    caption = ngettext("Rollout, {count} game", "Rollout, {count} games", trials).format(
        count=trials
    )
    rows = {
        each.label: [f"{each.equity:+.3f} ± {each.interval:.3f}" if trials > 1 else "…"]
        for each in rollout.estimates
    }
    return figures(rows, caption=caption)
