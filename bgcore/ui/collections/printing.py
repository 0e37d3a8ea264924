"""A match or a collection laid out for paper. The same markup is the preview."""

from collections.abc import Iterator, Mapping

from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.review.finding import Finding
from bgcore.formats import format_play
from bgcore.language import _
from bgcore.rules import Double, Roll
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import text
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.collections import wording
from bgcore.ui.collections.browsing import Answers
from bgcore.ui.collections.state import Printing
from bgcore.ui.exercise.wording import note, question
from bgcore.ui.shared import narration

_MOST_DIAGRAMS = 600
_MARKS = {"": "", "error": " ?", "blunder": " ??"}


def collection(mode: Printing, answers: Answers) -> Markup:
    """The answers begin on a page of their own, with the names, which may give them away."""
    figures = (
        html(
            "<figure>{}<figcaption><b>{}</b> {}</figcaption></figure>",
            wording.board(kept.as_kept),
            f"{number}. {question(kept.game)}",
            wording.situation(kept.game),
        )
        for number, kept in enumerate(mode.questions, 1)
    )
    page = html('<h1>{}</h1><div class="figures-grid">{}</div>', mode.title, joined(figures))
    if not mode.full:
        return page
    solutions = (
        html(
            "<section><h3>{}</h3>{}{}{}</section>",
            f"{number}. {kept.name}",
            wording.tags(kept),
            wording.choices(answers[kept]),
            note(kept.note),
        )
        for number, kept in enumerate(mode.questions, 1)
    )
    title = text("h2", _("Answers"), "new-page")
    return html('{}{}<div class="figures-grid">{}</div>', page, title, joined(solutions))


def match(session: Session, findings: Mapping[Moment, Finding], every_move: bool) -> Markup:
    """Each game's score sheet, then diagrams of its doubles, errors and notes."""
    settings, details = session.match.settings, session.match.details
    about = [_(narration.RULE_SETS[settings.variant.name]), narration.stakes(settings.length)]
    about += filter(None, (details.event, details.round, details.site, details.date))
    score = "{} {}–{} {}".format(session.names[0], *session.match.score, session.names[1])
    parts = [text("h1", score), text("p", " · ".join(about)), note(details.comment)]
    room = _MOST_DIAGRAMS
    for number, log in enumerate(session.match.games):
        judged = {
            index: finding.judgement
            for index in range(len(log.entries))
            if (finding := findings.get((number, index))) and finding.judgement
        }
        first, second = log.start.score
        title = _("Game {number}, at {first}–{second}").format(
            number=number + 1, first=first, second=second
        )
        rows = _rows(log)
        shown = [(row, at) for row, cells in enumerate(rows, 1) for at in _indexes(log, cells)]
        shown = [(row, at) for row, at in shown if _is_shown(log, at, judged.get(at), every_move)][
            :room
        ]
        room -= len(shown)
        figures = joined(_figure(session, log, row, at, judged.get(at)) for row, at in shown)
        parts += [
            text("h2", title),
            note(log.note_on(-1)),
            _score_sheet(session, log, rows, judged),
            text("div", figures, "figures-grid"),
        ]
    return joined(parts)


def _words(entry: Entry) -> str:
    if entry.is_play and entry.before.dice:
        return "{}{}: ".format(*entry.before.dice) + (format_play(entry.steps) or _("no play"))
    return ""


def _rows(log: GameLog) -> list[list[int | None]]:
    """The index of each turn's entry, in its player's column. Rolls go with their plays."""
    rows: list[list[int | None]] = []
    for index, entry in enumerate(log.entries):
        if not isinstance(entry.action, Roll):
            if not rows or rows[-1][entry.player :] != [None] * (2 - entry.player):
                rows.append([None, None])
            rows[-1][entry.player] = index
    return rows


def _indexes(log: GameLog, cells: list[int | None]) -> Iterator[int]:
    for index in cells:
        if index and isinstance(log.entries[index - 1].action, Roll):
            yield index - 1
        if index is not None:
            yield index


def _is_shown(log: GameLog, index: int, judged: Judgement | None, every_move: bool) -> bool:
    entry = log.entries[index]
    is_key = bool(judged and judged.grade) or isinstance(entry.action, Double)
    return is_key or bool(log.note_on(index)) or (every_move and bool(entry.steps))


def _score_sheet(
    session: Session, log: GameLog, rows: list[list[int | None]], judged: Mapping[int, Judgement]
) -> Markup:
    def cell(index: int | None) -> Markup:
        if index is None:
            return html("<span></span>")
        entry = log.entries[index]
        words = _words(entry) or narration.happened(entry, session.names)
        return text("span", words + (_MARKS[judged[index].grade] if index in judged else ""))

    lines = joined(text("li", cell(first) + cell(second)) for first, second in rows)
    names = text("p", " / ".join(session.names), "columns-of")
    result = log.game.result
    end = result and f"{session.names[result.winner]} · {narration.arithmetic(log.game, result)}"
    template = '{}<ol class="score-sheet">{}</ol>{}'
    return html(template, names, lines, text("p", end, "end") if end else EMPTY)


def _figure(
    session: Session, log: GameLog, row: int, index: int, judged: Judgement | None
) -> Markup:
    entry = log.entries[index]
    made = _("No double") if isinstance(entry.action, Roll) else _words(entry)
    name = session.names[entry.player]
    told = f"{name}: {made}" if made else narration.happened(entry, session.names)
    caption = text("b", f"{row}. {told}{_MARKS[judged.grade] if judged else ''}")
    if judged and judged.grade:
        better = _("Better by {loss:.3f}: {choice}.").format(
            loss=judged.loss, choice=judged.advice.options[0].label
        )
        caption += text("p", f"{better} {judged.reason}")
    comment = note(log.note_on(index))
    template = "<figure>{}<figcaption>{}{}</figcaption></figure>"
    return html(template, wording.board(entry.before), caption, comment)
