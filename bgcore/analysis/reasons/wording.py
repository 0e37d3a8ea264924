"""Puts reasons into words, in today's language.

No sentence says "you", so each fits whoever made the choice.
"""

from collections.abc import Iterable

from bgcore.analysis.reasons.reason import Reason
from bgcore.analysis.reasons.sentences import cube, facts, ideas
from bgcore.engine.verdict import verdict_words
from bgcore.language import _

SENTENCES = ideas.SENTENCES | facts.SENTENCES | cube.SENTENCES


def words(reasons: Iterable[Reason], best: str, made: str) -> str:
    """`best` and `made` are the labels of the two choices."""
    told, last = [], ""
    for reason in reasons:
        subject = SENTENCES.get(reason.code, "").partition(" ")[0]
        names = {"play": best, "other_play": made}
        # A play is "It" straight after a sentence of which it was the subject.
        if subject == last and subject.strip("{}") in names:
            names[subject.strip("{}")] = _("It")
        told.append(_sentence(reason, names))
        last = subject
    return " ".join(told)


def has_sentence(reason: Reason) -> bool:
    """A stored reason may be damaged, or come from a later release."""
    try:
        _sentence(reason, {"play": "", "other_play": ""})
    except (KeyError, TypeError, ValueError):
        return False
    return True


def _sentence(reason: Reason, names: dict[str, str]) -> str:
    values: dict[str, object] = dict(reason.values)
    if reason.code == "text":
        # Format 1 stored the words themselves.
        return str(values["text"])
    if isinstance(rolls := values.get("rolls"), tuple):
        values["rolls"] = ", ".join(f"{each // 10}-{each % 10}" for each in rolls)
    if "verdict" in values:
        values["verdict"] = verdict_words(str(values["verdict"]))
    return _(SENTENCES[reason.code]).format(**values | names)
