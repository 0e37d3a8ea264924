"""Rolls out the opening plays and the replies: `python -m tools.openings [VARIANT…]`.

It rewrites web/data/openings-VARIANT.csv. See docs/collections.md for the method.
"""

import argparse
import csv
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from tqdm import tqdm

from bgcore.engine.calls import Depth, Kernel, Query, judge
from bgcore.engine.checker_play import judge_plays
from bgcore.engine.nets import NETS
from bgcore.engine.stakes import stakes_for
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import format_play
from bgcore.learning import openings
from bgcore.rules import VARIANTS, Game, Play, Variant, plays
from tools import compiler
from tools.native import NativeKernel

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


def table(variant: Variant, scores: list[str], trials: int) -> Iterator[tuple[object, ...]]:
    kernel = NativeKernel(compiler.native())
    kernel.load((WEIGHTS / NETS[variant.name]).read_bytes())
    firsts = [(score, roll) for score in scores for roll in openings.first_rolls(score)]
    for score, roll in tqdm(firsts, desc=variant.name):
        game = openings.first_position(variant, score, roll)
        ranked = roll_out(kernel, game, trials, 4 * trials)
        yield from rows((score, "", roll), ranked)
        after = replace(game, position=ranked[0].play.position.flipped(), turn=1 - game.turn)
        for reply in openings.ROLLS if openings.has_replies(variant.name, score) else ():
            found = roll_out(kernel, replace(after, dice=openings.dice(reply)), 3 * STEP, trials)
            if found:
                yield from rows((openings.OTHER_SIDE[score], roll, reply), found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=openings.RULE_SETS)
    parser.add_argument("--trials", type=int, default=540, help="the most for a reply")
    level = [score for score, other in openings.OTHER_SIDE.items() if score == other]
    parser.add_argument("--score", choices=level, help="only this one; the other rows are kept")
    arguments = parser.parse_args()
    for name in arguments.variants:
        scores = [each for each in openings.scores_of(name) if arguments.score in (None, each)]
        found = list(table(VARIANTS[name], scores, arguments.trials))
        path = Path(__file__).parents[1] / "web/data" / openings.file_of(name)
        old = list(csv.reader(path.read_text("ascii").splitlines()[1:])) if arguments.score else []
        kept = [row for row in old if row[0] not in scores]
        with path.open("w", encoding="ascii", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([_COLUMNS, *kept, *found])


if __name__ == "__main__":
    main()
