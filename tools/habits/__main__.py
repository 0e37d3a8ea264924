"""Rewrites bgcore/engine/easy_levels/habit_weights.py: `python -m tools.habits [--matches DIR]`.

With real matches it fits the habits anew. It always sets the levels' care, as a new net needs.
"""

import argparse
import json
import re
from collections.abc import Mapping
from pathlib import Path

from bgcore.engine.easy_levels import habit_weights
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.rules import VARIANTS, Phase
from tools import made_by
from tools.benchmarks.rivals import kernel_with
from tools.habits import fit, strength
from tools.habits.people import add_arguments, people

_MODULE = '''"""Written by `python -m tools.habits`. docs/learning.md credits the data."""

WEIGHTS = {weights}
"""What each trait adds to a play's looks."""

DOUBLING = {doubling}
TAKING = {taking}
"""By how much the doubler and the taker overrate a double, and the spread of that."""

CARE = {care}
"""How far a play's real worth counts against its looks, by rule set and level."""
'''


def _table(values: Mapping[str, object]) -> str:
    """Laid out as the formatter would, with a comma after each last value."""
    return re.sub(r"(?<=[\d}])\n", ",\n", json.dumps(values, indent=4))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.habits", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--moments", type=int, default=15000, help="of our own games, for the care")
    parser.add_argument("--variants", nargs="*", choices=VARIANTS, default=list(VARIANTS))
    arguments = parser.parse_args()
    kernel = kernel_with(WEIGHTS / "standard.bin")
    if arguments.matches:
        found = people(arguments.matches, kernel, arguments.cache, held_out=False)
        decisions = [each for person in found for each in person.decisions]
        # In place, since the levels must play by the new habits while their care is set.
        habit_weights.WEIGHTS.clear()
        habit_weights.WEIGHTS.update(fit.play_weights(decisions, kernel))
        habit_weights.DOUBLING = fit.cube_habit(decisions, Phase.ROLL, kernel)
        habit_weights.TAKING = fit.cube_habit(decisions, Phase.DOUBLED, kernel)
    for name in arguments.variants:
        habit_weights.CARE[name] = strength.cares(VARIANTS[name], arguments.moments)
    text = _MODULE.format(
        weights=_table(habit_weights.WEIGHTS),
        doubling=habit_weights.DOUBLING,
        taking=habit_weights.TAKING,
        care=_table(habit_weights.CARE),
    )
    Path(habit_weights.__file__).write_text(text)
    for name in arguments.variants:
        made_by.record("habits", name)


if __name__ == "__main__":
    main()
