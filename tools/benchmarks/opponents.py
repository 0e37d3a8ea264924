"""How like people the easy levels play, and their PR and doubles in their own games."""

import argparse
from collections import Counter
from itertools import islice

from bgcore.analysis.judging.judgement import judge_action
from bgcore.engine.calls import Kernel
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.levels import LEVELS
from bgcore.engine.nets import NETS
from bgcore.engine.player import preferred_plays
from bgcore.engine.stakes import unit
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import parse_position
from bgcore.rules import VARIANTS, Double, Settings, Variant
from tools.benchmarks.rivals import kernel_with
from tools.games import BARE_NET, own_decisions
from tools.habits.people import Person, add_arguments, people, result_of
from tools.habits.strength import TARGETS

_ERROR = 0.04
_SEEDS = 5


def likeness(found: list[Person], kernel: Kernel) -> tuple[Counter[str], Counter[str]]:
    """By the level nearest each player's PR: their errors, and how many it makes too."""
    errors: Counter[str] = Counter()
    shared: Counter[str] = Counter()
    for person in found:
        pr = person.pr
        _apart, name = min((abs(target - pr), name) for name, target in TARGETS.items())
        for decision in person.decisions:
            game = parse_position(decision.position)
            if game.dice and decision.loss >= _ERROR:
                made = result_of(game, decision.action)
                for seed in range(_SEEDS):
                    first = kernel.think(preferred_plays(game, LEVELS[name], seed))[0]
                    errors[name] += 1
                    shared[name] += first.play.position == made
    return errors, shared


def own_play(variant: Variant, level: str, moments: int) -> str:
    kernel = kernel_with(WEIGHTS / NETS[variant.name])
    lost, decisions, doubles, underdog = 0.0, 0, 0, 0
    for game, action in islice(own_decisions(kernel, Settings(variant), level, 1), moments):
        if judged := kernel.think(judge_action(game, action, BARE_NET)):
            lost += judged.loss / unit(variant)
            decisions += judged.counts
        if isinstance(action, Double):
            doubles += 1
            underdog += kernel.think(judge_cube(game, LEVELS["world-class"])).chances.win < 0.5
    return f"PR {500 * lost / decisions:.1f}, {underdog} of {doubles} doubles as the underdog"


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench opponents", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--variants", nargs="*", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--moments", type=int, default=3000, help="of each level's own games")
    arguments = parser.parse_args()
    if arguments.matches:
        kernel = kernel_with(WEIGHTS / "standard.bin")
        found = people(arguments.matches, kernel, arguments.cache, held_out=True)
        errors, shared = likeness(found, kernel)
        print(f"Errors of {_ERROR} or more in held-out matches, and the share made alike")
        for name, count in errors.items():
            print(f"  {name:<14}{count // _SEEDS:4} {shared[name] / count:.1%}")
        print(f"  {'all':<14}{errors.total() // _SEEDS:4} {shared.total() / errors.total():.1%}")
    for variant in arguments.variants:
        print(f"{variant}, judged by the bare net")
        for level in TARGETS:
            print(f"  {level:<14}{own_play(VARIANTS[variant], level, arguments.moments)}")


if __name__ == "__main__":
    main()
