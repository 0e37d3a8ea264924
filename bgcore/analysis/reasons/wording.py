"""Puts reasons into at most three sentences, in today's language.

No sentence says "you", so each fits whoever made the choice.
"""

from collections.abc import Iterable

from bgcore.analysis.reasons.reason import Reason
from bgcore.analysis.reasons.sentences import cube, facts, ideas
from bgcore.engine.verdict import verdict_words
from bgcore.language import _

SENTENCES = ideas.SENTENCES | facts.SENTENCES | cube.SENTENCES | cube.LEAD_INS | cube.FACTS
_AFTER_NAME = SENTENCES | cube.UNNAMED
_MOST = 3
_PLAYS = ("{play}", "{other_play}")


def words(reasons: Iterable[Reason], best: str, made: str, *, after_name: bool = False) -> str:
    """`best` and `made` are the labels of the two choices.

    With `after_name` the words follow "Best: Take.", and so do not begin with "Take:".
    """
    sentences = _AFTER_NAME if after_name else SENTENCES
    told, last = [], ""
    for group in _sentences(reasons):
        sentence = ""
        for reason in group:
            subject, names = _subject(reason), {"play": best, "other_play": made}
            # A play is "It" straight after a clause of which it was the subject.
            if subject and subject == last:
                names[subject.strip("{}")] = _("It")
            clause = _clause(reason, names, sentences)
            sentence = _joined(sentence, clause, contrast=subject != last)
            last = subject
        told.append(sentence)
    return " ".join(told)


def fitted(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    """As many of the first as are told."""
    return tuple(reason for group in _sentences(reasons) for reason in group)


def has_sentence(reason: Reason) -> bool:
    """A stored reason may be damaged, or come from a later release."""
    try:
        _clause(reason, {"play": "", "other_play": ""}, SENTENCES)
    except (KeyError, TypeError, ValueError):
        return False
    return True


def _sentences(reasons: Iterable[Reason]) -> list[list[Reason]]:
    groups: list[list[Reason]] = []
    for reason in reasons:
        # Only one sentence may have two facts, so that the whole stays short.
        if (
            groups
            and all(len(each) == 1 for each in groups[:-1])
            and _continues(groups[-1], reason)
        ):
            groups[-1].append(reason)
        else:
            groups.append([reason])
    return groups[:_MOST]


def _continues(group: list[Reason], reason: Reason) -> bool:
    clauses = [each for each in group if each.code not in cube.LEAD_INS]
    if len(clauses) != 1:
        return not clauses
    (first,) = clauses
    if first.code in cube.FACTS:
        return reason.code in cube.FACTS
    return is_of_one_play(first) and bool(_subject(reason))


def _subject(reason: Reason) -> str:
    word = SENTENCES.get(reason.code, "").partition(" ")[0]
    return word if word in _PLAYS else ""


def is_of_one_play(reason: Reason) -> bool:
    """After a clause that names both plays, "it" could be either."""
    return bool(_subject(reason)) and not all(play in SENTENCES[reason.code] for play in _PLAYS)


def _joined(sentence: str, clause: str, contrast: bool) -> str:
    if not sentence:
        return clause
    second = clause[0].lower() + clause[1:]
    if sentence.endswith(":"):
        return f"{sentence} {second}"
    template = _("{first}, while {second}") if contrast else _("{first}, and {second}")
    return template.format(first=sentence.removesuffix("."), second=second)


def _clause(reason: Reason, names: dict[str, str], sentences: dict[str, str]) -> str:
    values: dict[str, object] = dict(reason.values)
    if reason.code == "text":
        # Format 1 stored the words themselves.
        return str(values["text"])
    if isinstance(rolls := values.get("rolls"), tuple):
        values["rolls"] = ", ".join(f"{each // 10}-{each % 10}" for each in rolls)
    for key in values.keys() & {"verdict", "for_money"}:
        values[key] = verdict_words(str(values[key]))
    return _(sentences[reason.code]).format(**values | names)
