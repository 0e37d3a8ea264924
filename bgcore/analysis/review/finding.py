"""What a review finds at one entry of a match, and how that is stored. See docs/analysis.md."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, get_args

from bgcore.analysis.advice import NO_DOUBLE, Advice, Kind, Option
from bgcore.analysis.judging.judgement import Grade, Judgement
from bgcore.analysis.reasons.reason import Reason, Value
from bgcore.analysis.reasons.wording import has_sentence
from bgcore.analysis.themes import GENERAL, THEMES
from bgcore.engine.calls import Chances
from bgcore.engine.levels import level_named
from bgcore.engine.verdict import VERDICTS
from bgcore.formats import parse_action
from bgcore.formats.documents import Document, checked, clean, member, version
from bgcore.formats.stored_values import natural, number, one_of, row
from bgcore.language import N_, _

FORMAT = 2
_DIGITS = 4
_SCALE = 10**_DIGITS

SKIPPED = {
    "illegal-play": N_("This play is illegal, so it is not judged."),
    "illegal-cube": N_("This cube action is against the rules, so it is not judged."),
    "phantom": N_("This play cannot have been made, so it is not judged."),
    "raccoon": N_("Raccoons are not judged."),
}


@dataclass(frozen=True, slots=True)
class Finding:
    game: int
    index: int
    """Both count from 0: the entry is `match.games[game].entries[index]`."""
    judgement: Judgement | None = None
    """For a roll, this judges the decision not to double."""
    luck: float | None = None
    chance: float | None = None
    """Player 0's chance afterwards of winning the match, or for money the game."""
    skip: str = ""
    """Why the entry could not be analysed: a key of SKIPPED, or from format 1 the words."""

    @property
    def skipped(self) -> str:
        return _(SKIPPED[self.skip]) if self.skip in SKIPPED else self.skip


class StoredReview(NamedTuple):
    level: str
    engine: str
    """Empty where the review does not say, as in format 1."""
    findings: tuple[Finding, ...]


def findings_document(findings: Iterable[Finding], level_name: str, engine: str = "") -> Document:
    rows = [
        [
            each.game,
            each.index,
            each.judgement and _judgement_row(each.judgement),
            each.luck and round(each.luck, _DIGITS),
            each.chance and round(each.chance, _DIGITS),
            each.skip,
        ]
        for each in findings
    ]
    return {"review": FORMAT, "engine": engine, "level": level_name, "findings": rows}


def read_review(document: Document) -> StoredReview:
    """Raises a BackgammonError."""
    version(checked(document, dict, "review"), "review", FORMAT)
    return StoredReview(
        level_named(member(document, "level", str)).name,
        clean(document.get("engine"), "engine"),
        tuple(map(_finding, member(document, "findings", list))),
    )


def _whole(values: Iterable[float] | None) -> list[int] | None:
    return None if values is None else [round(value * _SCALE) for value in values]


def _fractions(value: object, length: int, key: str) -> list[float]:
    return [number(each, key) / _SCALE for each in row(value, length, key)]


def _judgement_row(judged: Judgement) -> list[object]:
    advice = judged.advice
    options = list(map(_option_row, advice.options))
    return [
        judged.player,
        [advice.kind, options, advice.verdict, _whole(advice.cube)],
        judged.made,
        round(judged.loss, _DIGITS + 2),
        judged.counts,
        judged.grade,
        "" if judged.theme == GENERAL else judged.theme,
        [
            [code, {name: _plain(each) for name, each in values.items()}]
            for code, values in judged.reasons
        ],
        judged.trials,
    ]


def _option_row(option: Option) -> list[object]:
    equity, chances = round(option.equity * _SCALE), _whole(option.chances)
    plies = None if option.exact else option.plies
    return [option.action, option.notation, equity, chances, plies, round(option.interval * _SCALE)]


def _plain(value: Value) -> object:
    if isinstance(value, float):
        return round(value, _DIGITS)
    return list(value) if isinstance(value, tuple) else value


def _finding(value: object) -> Finding:
    game, index, judgement, luck, chance, skip = row(value, 6, "finding")
    return Finding(
        natural(game, "game"),
        natural(index, "index"),
        None if judgement is None else _judgement(judgement),
        None if luck is None else number(luck, "luck"),
        None if chance is None else number(chance, "chance", 0, 1),
        clean(skip, "skipped"),
    )


def _judgement(value: object) -> Judgement:
    player, stored, made, loss, counts, grade, theme, reasons, trials = row(value, 9, "judgement")
    advice = _advice(stored)
    return Judgement(
        natural(player, "player", 2),
        advice,
        natural(made, "made", len(advice.options)),
        number(loss, "loss", 0),
        checked(counts, bool, "counts"),
        one_of(grade, get_args(Grade), "grade"),
        one_of(theme or GENERAL, THEMES, "theme"),
        # A sentence that this release does not know is no cause to refuse a review.
        tuple(filter(has_sentence, map(_reason, checked(reasons, list, "reasons")))),
        natural(trials, "trials"),
    )


def _reason(value: object) -> Reason:
    code, values = row(value, 2, "reason")
    named = checked(values, dict, "reason").items()
    return Reason(
        clean(code, "reason"), {clean(name, "reason"): _value(each) for name, each in named}
    )


def _value(value: object) -> Value:
    if isinstance(value, str):
        return clean(value, "reason")
    if isinstance(value, list):
        return tuple(natural(each, "reason") for each in value)
    found = number(value, "reason")
    return value if isinstance(value, int) else found


def _advice(value: object) -> Advice:
    kind, options, verdict, stored = row(value, 4, "advice")
    cube = None
    if stored is not None:
        no_double, taken, passed = _fractions(stored, 3, "cube")
        cube = no_double, taken, passed
    return Advice(
        one_of(kind, get_args(Kind), "kind"),
        tuple(map(_option, checked(options, list, "options"))),
        one_of(verdict, ("", *VERDICTS), "verdict"),
        cube,
    )


def _option(value: object) -> Option:
    stored, notation, equity, chances, plies, interval = row(value, 6, "option")
    action = clean(stored, "action")
    if action != NO_DOUBLE:
        parse_action(action)
    return Option(
        action,
        clean(notation, "notation"),
        number(equity, "equity") / _SCALE,
        None if chances is None else Chances(*_fractions(chances, 6, "chances")),
        0 if plies is None else natural(plies, "plies"),
        plies is None,
        number(interval, "interval", 0) / _SCALE,
    )
