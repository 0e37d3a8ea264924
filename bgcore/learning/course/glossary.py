"""Players' words, which the course must explain before it or the coach may use them."""

import re
from functools import lru_cache

from bgcore.learning.course.chapters import LESSONS
from bgcore.learning.course.lesson import Show, Step, Task

TERMS = {
    "point": r"points?",
    "home": r"home",
    "making a point": r"(make|makes|making|made|own|owns) (a|the|two)( \S+)? ?points?",
    "double": r"doubles?",
    "blot": r"blots?",
    "hit": r"hits?|hitting",
    "bar": r"bar",
    "enter": r"enters?|entering",
    "bear off": r"bear(s|ing)?[ -]off",
    "gammon": r"gammons?",
    "backgammon": r"backgammons?",
    "bar-point": r"bar-point",
    "board": r"board|strong(er)? home",
    "spare": r"spares?",
    "builder": r"builders?",
    "stack": r"(un)?stack(s|ed)?",
    "back checker": r"back checkers?",
    "split": r"splits?",
    "run": r"runs?|running",
    "midpoint": r"midpoint",
    "anchor": r"anchors?",
    "high anchor": r"high anchors?",
    "race": r"races?|racing",
    "shot": r"shots?",
    "direct shot": r"(in)?direct",
    "tempo": r"tempo",
    "duplication": r"duplicat\w+",
    "pip": r"pips?",
    "contact": r"contact",
    "prime": r"primes?|primed|priming",
    "blitz": r"blitz(es)?",
    "cover": r"covers?",
    "holding game": r"holding games?",
    "back game": r"back games?",
    "timing": r"timing",
    "contain": r"contain(s|ing)?",
    "clear": r"clear(s|ed|ing)?",
    "pay now": r"pay (now|later)",
    "cube": r"cube",
    "pass": r"pass(es)?",
    "redouble": r"redoubles?",
    "beaver": r"beavers?",
    "market": r"market",
    "too good": r"too good",
    "match": r"match",
    "Crawford": r"crawford",
    "trailer": r"trailer",
    "for money": r"for money",
    # The course does without these.
    "advanced anchor": r"advanced anchors?",
    "away": r"\S+-away",
    "cash": r"cash",
    "crossover": r"crossovers?",
    "doubler": r"doubler|taker",
    "equity": r"equity|equities",
    "free drop": r"free drop",
    "loose": r"loose",
    "outfield": r"outfield",
    "pure": r"pure|purity",
    "slot": r"slot(s|ted)?",
    "take point": r"take point",
    "zone": r"zone",
}
"""Each with a pattern for its forms in the English texts."""


def terms_in(english: str) -> set[str]:
    return {term for term in TERMS if _uses(english, term)}


def _uses(english: str, term: str) -> bool:
    return bool(re.search(rf"\b({TERMS[term]})\b", english.lower()))


def texts_of(step: Step) -> tuple[str, ...]:
    """In the order in which they are read."""
    if isinstance(step, Show):
        return (step.text,)
    if isinstance(step, Task):
        return (step.slip.text if step.slip else "", step.guide, step.by_taps, step.why)
    return (step.why,)


@lru_cache(maxsize=32)
def unexplained(english: str, key: str, number: int) -> frozenset[str]:
    """The terms of a text that the course has not explained by the end of this step of a lesson."""
    keys = list(LESSONS)
    steps = [step for each in keys[: keys.index(key)] for step in LESSONS[each].steps]
    steps += LESSONS[key].steps[: number + 1]
    read = " ".join(text for step in steps for text in texts_of(step))
    return frozenset(term for term in terms_in(english) if not _uses(read, term))
