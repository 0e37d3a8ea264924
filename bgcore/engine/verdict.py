"""What a cube decision is called, by the page and the command alike."""

from typing import Literal

from bgcore.engine.calls import Chances
from bgcore.language import N_, _

PASSED = 1.0
_WORTH_PLAYING_ON = 0.001
_FEWEST_GAMMONS = 0.005
"""Below this the net's noise is all that puts a sure win above a pass."""

Answer = Literal["take", "pass", "beaver"]

VERDICTS = {
    "no-double-beaver": N_("No double, beaver"),
    "no-double-take": N_("No double, take"),
    "double-take": N_("Double, take"),
    "double-pass": N_("Double, pass"),
    "too-good-pass": N_("Too good, pass"),
    "too-good-take": N_("Too good, take"),
    # Under the Jacoby rule both can be right, since the double makes gammons count.
    "double-beaver": N_("Double, beaver"),
    # The other side would pass, but the rules allow no double.
    "no-double-pass": N_("No double"),
}
"""The keys are stored in reviews, so they must not change."""


def is_too_good(no_double: float, chances: Chances) -> bool:
    """Whether playing on for a gammon is worth more than the other side's pass."""
    return no_double > PASSED + _WORTH_PLAYING_ON and chances.gammons[0] >= _FEWEST_GAMMONS


def verdict(doubles: bool, answer: Answer, no_double: float, chances: Chances) -> str:
    """A key of VERDICTS. The equity and the chances are the doubler's."""
    if doubles:
        return f"double-{answer}"
    too_good = answer != "beaver" and is_too_good(no_double, chances)
    return f"too-good-{answer}" if too_good else f"no-double-{answer}"


def verdict_words(key: str) -> str:
    return _(VERDICTS[key])
