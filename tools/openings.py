"""Rolls out the opening plays and the replies: `python -m tools.openings [VARIANT…]`.

It rewrites web/data/openings-VARIANT.csv. See docs/collections.md for the method.
"""

import argparse
import csv
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from tqdm.contrib.concurrent import process_map

from bgcore.engine.calls import Depth, Kernel, Query, judge
from bgcore.engine.checker_play import judge_plays
from bgcore.engine.nets import NETS
from bgcore.engine.stakes import stakes_for
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import format_play
from bgcore.learning import openings
from bgcore.rules import VARIANTS, Game, Play, Variant, plays
from tools import made_by
from tools.benchmarks.rivals import kernel_with

_COLUMNS = ("score", "after", "roll", "play", "equity_or_loss", "interval", "trials")
TURNS = 8
"""A trial stops after this many. Whole games scatter several times as widely, and take longer."""
STEP = 36
_SIFTS = ((Depth(0), 12, 0.16), (Depth(1), 8, 0.07), (Depth(2), 5, 0.035))
"""Each look keeps at most so many plays, of those within so much of the best."""
_Z = 1.96


@dataclass
class Candidate:
    play: Play
    equities: list[float] = field(default_factory=list)


def shortlist(kernel: Kernel, game: Game) -> list[Play]:
    """The plays that may be best, and always the runner-up."""
    assert game.dice
    found = plays(game.position, game.dice)
    for depth, keep, within in _SIFTS if found else ():
        ranked = kernel.think(judge_plays(game, found, depth))
        close = sum(each.equity >= ranked[0].equity - within for each in ranked[:keep])
        found = [each.play for each in ranked[: max(close, 2)]]
    return found


def behind(best: Candidate, other: Candidate) -> tuple[float, float]:
    """The loss and half its 95% interval. Trials are paired, since they have the same dice."""
    gaps = [a - b for a, b in zip(best.equities, other.equities, strict=False)]
    return fmean(gaps), _Z * stdev(gaps) / sqrt(len(gaps))


def roll_out(kernel: Kernel, game: Game, least: int, most: int) -> list[Candidate]:
    """The best first. A play gets no more trials once it is clearly behind."""
    racing = [Candidate(play) for play in shortlist(kernel, game)]
    dropped: list[Candidate] = []
    stakes = stakes_for(game, 1 - game.turn)
    for done in range(0, most, STEP):
        for each in racing:
            boards = [each.play.position.flipped()] * STEP
            verdicts = kernel.think(judge(boards, stakes, Depth(0, tail=TURNS), Query.TRIAL, done))
            each.equities += (-verdict.best for verdict in verdicts)
        racing.sort(key=lambda each: -fmean(each.equities))
        if done + STEP >= least:
            gaps = [(each, *behind(racing[0], each)) for each in racing[1:]]
            dropped += [each for each, loss, interval in gaps if loss > 1.5 * interval]
            racing = [each for each in racing if each not in dropped]
            if len(racing) < 2:
                break
    return racing[:1] + sorted(racing[1:] + dropped, key=lambda each: behind(racing[0], each)[0])


def rows(key: tuple[str, str, str], ranked: list[Candidate]) -> Iterator[tuple[object, ...]]:
    best = ranked[0].equities
    for each in ranked:
        value, interval = behind(ranked[0], each)
        if each is ranked[0]:
            value, interval = fmean(best), _Z * stdev(best) / sqrt(len(best))
        notation = format_play(each.play.steps)
        yield *key, notation, f"{value:.3f}", f"{interval:.3f}", len(each.equities)


@cache
def _kernel(variant: Variant) -> Kernel:
    return kernel_with(WEIGHTS / NETS[variant.name])


def opening_rows(name: str, trials: int, score: str, roll: str) -> list[tuple[object, ...]]:
    """Of one first roll, and of the replies to its best play."""
    kernel = _kernel(VARIANTS[name])
    game = openings.first_position(VARIANTS[name], score, roll)
    ranked = roll_out(kernel, game, trials, 4 * trials)
    made = list(rows((score, "", roll), ranked))
    after = replace(game, position=ranked[0].play.position.flipped(), turn=1 - game.turn)
    for reply in openings.ROLLS if openings.has_replies(name, score) else ():
        found = roll_out(kernel, replace(after, dice=openings.dice(reply)), 3 * STEP, trials)
        if found:
            made += rows((openings.OTHER_SIDE[score], roll, reply), found)
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=openings.RULE_SETS)
    parser.add_argument("--trials", type=int, default=540, help="the most for a reply")
    arguments = parser.parse_args()
    for name in arguments.variants:
        scores = openings.scores_of(name)
        firsts = [(score, roll) for score in scores for roll in openings.first_rolls(score)]
        job = partial(opening_rows, name, arguments.trials)
        parts = process_map(job, *zip(*firsts, strict=True), desc=name)
        path = Path(__file__).parents[1] / "web/data" / openings.file_of(name)
        with path.open("w", encoding="ascii", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(chain([_COLUMNS], *parts))
        made_by.record("openings", name)


if __name__ == "__main__":
    main()
