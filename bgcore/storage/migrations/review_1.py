"""Brings a review of format 1, which held words, to format 2, which holds their codes."""

from bgcore.analysis.review.finding import SKIPPED
from bgcore.engine.calls import Chances
from bgcore.engine.verdict import PASSED, Answer, is_too_good, verdict
from bgcore.formats.documents import Document, checked, clean, member
from bgcore.formats.stored_values import number, row

_SCALE = 10_000


def upgraded(document: Document) -> Document:
    """Raises FormatError."""
    codes = {text: code for code, text in SKIPPED.items()}
    findings = []
    for finding in member(document, "findings", list):
        game, index, judgement, luck, chance, skipped = row(finding, 6, "finding")
        why = clean(skipped, "skipped")
        judged = None if judgement is None else _judgement(judgement)
        findings.append([game, index, judged, luck, chance, codes.get(why, why)])
    return document | {"review": 2, "engine": "", "findings": findings}


def _judgement(value: object) -> list[object]:
    player, advice, made, loss, counts, grade, theme, reason = row(value, 8, "judgement")
    kind, stored, summary, cube = row(advice, 4, "advice")
    options = [row(each, 5, "option") for each in checked(stored, list, "options")]
    called = _verdict(kind, options, _numbers(cube, 3)) if summary else ""
    rows = [
        [action, "" if cube else label, *_whole([equity], 1), odds and _whole(odds, 6), plies, 0]
        for action, label, equity, odds, plies in options
    ]
    reasons = [["text", {"text": clean(reason, "reason")}]] if reason else []
    advice = [kind, rows, called, cube and _whole(cube, 3)]
    return [player, advice, made, loss, counts, grade, theme, reasons, 0]


def _verdict(kind: object, options: list[list[object]], cube: list[float]) -> str:
    """From the equities, since the words may be in any language."""
    no_double, taken, _passed = cube
    chances = Chances(*_numbers(next((each[3] for each in options if each[3]), None), 6))
    answer: Answer = "pass" if taken > PASSED else "take"
    if kind == "take":
        chances = chances.flipped()
        answer = "beaver" if options[0][0] == "beaver" else answer
    doubles = not is_too_good(no_double, chances) if answer == "pass" else taken > no_double
    return verdict(doubles, answer, no_double, chances)


def _numbers(value: object, length: int) -> list[float]:
    return [number(each, "equity") for each in row(value, length, "equity")]


def _whole(value: object, length: int) -> list[int]:
    return [round(each * _SCALE) for each in _numbers(value, length)]
