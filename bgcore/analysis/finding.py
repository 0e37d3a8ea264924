"""What a review finds at one entry of a match, and how that is stored. See docs/analysis.md."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from bgcore.analysis.advice import NO_DOUBLE, Advice, Kind, Option
from bgcore.analysis.judgement import Grade, Judgement
from bgcore.analysis.stored import natural, number, one_of, row
from bgcore.analysis.themes import THEMES
from bgcore.engine.calls import Chances
from bgcore.engine.levels import level_named
from bgcore.formats import parse_action
from bgcore.formats.documents import Document, checked, clean, member, version

FORMAT = 1
_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Finding:
    game: int
    index: int
    """Both count from 0: the entry is `match.games[game].entries[index]`."""
    judgement: Judgement | None = None
    """At a roll, of the decision not to double."""
    luck: float | None = None
    chance: float | None = None
    """Player 0's afterwards: of the match, or for money of the game."""
    skipped: str = ""
    """Why the entry could not be analysed."""


def findings_document(findings: Iterable[Finding], level_name: str) -> Document:
    rows = [
        [
            each.game,
            each.index,
            each.judgement and _judgement_row(each.judgement),
            each.luck and round(each.luck, _DIGITS),
            each.chance and round(each.chance, _DIGITS),
            each.skipped,
        ]
        for each in findings
    ]
    return {"review": FORMAT, "level": level_name, "findings": rows}


def read_findings(document: Document) -> tuple[str, tuple[Finding, ...]]:
    """The level's name and the findings. Raises a BackgammonError."""
    version(checked(document, dict, "review"), "review", FORMAT)
    level = level_named(member(document, "level", str))
    return level.name, tuple(map(_finding, member(document, "findings", list)))


def _rounded(values: Iterable[float] | None) -> list[float] | None:
    # A bare 0 is shorter than 0.0, and most chances late in a game are 0.
    return None if values is None else [round(value, _DIGITS) or 0 for value in values]


def _judgement_row(judged: Judgement) -> list[object]:
    advice = judged.advice
    options = [
        [each.action, each.label, round(each.equity, _DIGITS), _rounded(each.chances), each.plies]
        for each in advice.options
    ]
    return [
        judged.player,
        [advice.kind, options, advice.summary, _rounded(advice.cube)],
        judged.made,
        round(judged.loss, _DIGITS + 2),
        judged.counts,
        judged.grade,
        judged.theme,
        judged.reason,
    ]


def _finding(value: object) -> Finding:
    game, index, judgement, luck, chance, skipped = row(value, 6, "finding")
    return Finding(
        natural(game, "game"),
        natural(index, "index"),
        None if judgement is None else _judgement(judgement),
        None if luck is None else number(luck, "luck"),
        None if chance is None else number(chance, "chance", 0, 1),
        clean(skipped, "skipped"),
    )


def _judgement(value: object) -> Judgement:
    player, stored, made, loss, counts, grade, theme, reason = row(value, 8, "judgement")
    advice = _advice(stored)
    return Judgement(
        natural(player, "player", 2),
        advice,
        natural(made, "made", len(advice.options)),
        number(loss, "loss", 0),
        checked(counts, bool, "counts"),
        one_of(grade, get_args(Grade), "grade"),
        one_of(theme, THEMES, "theme"),
        clean(reason, "reason"),
    )


def _advice(value: object) -> Advice:
    kind, options, summary, stored = row(value, 4, "advice")
    cube = None
    if stored is not None:
        no_double, taken, passed = (number(each, "cube") for each in row(stored, 3, "cube"))
        cube = no_double, taken, passed
    return Advice(
        one_of(kind, get_args(Kind), "kind"),
        tuple(map(_option, checked(options, list, "options"))),
        clean(summary, "summary"),
        cube,
    )


def _option(value: object) -> Option:
    stored, label, equity, chances, plies = row(value, 5, "option")
    action = clean(stored, "action")
    if action != NO_DOUBLE:
        parse_action(action)
    return Option(
        action,
        clean(label, "label"),
        number(equity, "equity"),
        None
        if chances is None
        else Chances(*(number(each, "chances") for each in row(chances, 6, "chances"))),
        natural(plies, "plies"),
    )
