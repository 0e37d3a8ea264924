"""Rewrites the bank of problems from our own games: `python -m tools.problems`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from math import exp, log10
from pathlib import Path
from typing import NamedTuple

from bgcore.analysis.advice import Advice, advise, has_decision
from bgcore.analysis.judging.judgement import judge_action
from bgcore.analysis.themes import GENERAL
from bgcore.engine.calls import Kernel
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.easy_levels.habits import STYLES, appeal, misjudged_cube, plausible_plays
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.verdict import PASSED
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import format_position, parse_position
from bgcore.learning.problem_bank import FILE, Puzzle, read_bank
from bgcore.rules import Action, Double, Game, Move, Pass, Phase, Settings, Take
from tools import made_by
from tools.benchmarks.rivals import kernel_with
from tools.games import BARE_NET, own_decisions

BANK = Path(__file__).resolve().parents[1] / "web/data" / FILE
MARGIN = 0.05
"""The equity by which the answer must beat every other choice."""

_TABLES = (Settings(), Settings(), Settings(length=5), Settings(length=7))
_EVEN = 1500
"""The difficulty of a problem that the model of a player solves every other time."""
_CARE = 3.0
_OBVIOUS = 0.95
_SEEDS = 40
_NEAR_CUBE = 0.3
_LARGEST_SHARE = 0.08
"""The largest share of the bank for one theme."""


class Trap(NamedTuple):
    game: Game
    tempting: Action | None
    solved: float
    """How often a model of a player finds the answer."""


def _play_traps(game: Game, kernel: Kernel) -> Iterator[Trap]:
    ranked = kernel.think(rank_plays(game, BARE_NET))
    if ranked[0].equity - ranked[1].equity < MARGIN:
        return
    choices = plausible_plays(game, ranked, 0.5) if game.position.contact else ranked[:4]
    odds = [exp(appeal(game.position, each) + _CARE * each.equity) for each in choices]
    if len(choices) > 1 and odds[0] / sum(odds) < _OBVIOUS:
        tempting = choices[odds.index(max(odds[1:]), 1)]
        yield Trap(game, Move.of(tempting.play.steps), odds[0] / sum(odds))


def _cube_traps(game: Game, kernel: Kernel) -> Iterator[Trap]:
    sound = kernel.think(judge_cube(game, BARE_NET))
    doubling = MARGIN < abs(min(sound.taken, PASSED) - sound.no_double) < _NEAR_CUBE
    taking = sound.double and MARGIN < abs(sound.taken - PASSED) < _NEAR_CUBE
    if not (doubling or taking):
        return
    style = STYLES["intermediate"]._replace(limit=1)
    felt = [misjudged_cube(game, sound, style, seed) for seed in range(_SEEDS)]
    # Being asked warns of a double, which people miss in play, so a share is a guess between two.
    if doubling:
        right = sum(each.double == sound.double for each in felt) / _SEEDS
        yield Trap(game, None if sound.double else Double(), 0.35 + right / 2)
    if taking:
        right = sum(each.take == sound.take for each in felt) / _SEEDS
        offered = replace(game, phase=Phase.DOUBLED)
        yield Trap(offered, Pass() if sound.take else Take(), right)


def _lead(advice: Advice) -> float:
    best, *others = advice.options
    return best.equity - max(each.equity for each in others)


def _puzzle(trap: Trap, kernel: Kernel) -> Puzzle | None:
    judged = kernel.think(judge_action(trap.game, trap.tempting, LEVELS[DEFAULT]))
    if not (judged and judged.made) or judged.theme == GENERAL:
        return None
    # A hint does not search the tempting choice as deeply, and has to agree all the same.
    hint = kernel.think(advise(trap.game, LEVELS[DEFAULT]))
    if min(_lead(judged.advice), _lead(hint)) < MARGIN:
        return None
    solved = min(max(trap.solved, 1 - _OBVIOUS), _OBVIOUS)
    difficulty = round(_EVEN + 400 * log10((1 - solved) / solved))
    return Puzzle(difficulty, judged.theme, format_position(trap.game))


def _puzzles_at(game: Game, kernel: Kernel) -> Iterator[Puzzle]:
    traps = (_play_traps if game.dice else _cube_traps)(game, kernel)
    return filter(None, (_puzzle(trap, kernel) for trap in traps))


def still_sound(bank: Iterable[Puzzle], kernel: Kernel) -> Iterator[Puzzle]:
    """Those that would be chosen again, judged anew. Learners' answers to them go on counting."""
    for old in bank:
        game = parse_position(old.position)
        game = replace(game, phase=Phase.ROLL) if game.phase is Phase.DOUBLED else game
        yield from (each for each in _puzzles_at(game, kernel) if each.key == old.key)


def puzzles(kernel: Kernel, seed: int = 0) -> Iterator[Puzzle]:
    """Never ends. `intermediate` plays the games, so that the positions are those people reach."""
    tables = [
        own_decisions(kernel, settings, "intermediate", seed + number)
        for number, settings in enumerate(_TABLES)
    ]
    for moments in zip(*tables, strict=True):
        for game, _made in moments:
            if game.phase in (Phase.MOVE, Phase.ROLL) and has_decision(game):
                yield from _puzzles_at(game, kernel)


def write_bank(puzzles: Iterable[Puzzle]) -> str:
    """In the order of their keys, which is as good as shuffled."""
    ordered = sorted(puzzles, key=lambda puzzle: puzzle.key)
    return "".join(f"{each.difficulty} {each.theme} {each.position}\n" for each in ordered)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.problems", description=__doc__)
    parser.add_argument("--count", type=int, default=3000)
    count = parser.parse_args().count
    bank: dict[str, Puzzle] = {}
    themes: Counter[str] = Counter()
    kernel = kernel_with(WEIGHTS / "standard.bin")
    for puzzle in chain(still_sound(read_bank(BANK.read_text()), kernel), puzzles(kernel)):
        if puzzle.key not in bank and themes[puzzle.theme] < _LARGEST_SHARE * count:
            bank[puzzle.key] = puzzle
            themes[puzzle.theme] += 1
        if len(bank) == count:
            break
    BANK.write_text(write_bank(bank.values()), newline="\n")
    made_by.record("problems", "standard")
    print(dict(themes.most_common()), dict(Counter(each.grade for each in bank.values())))


if __name__ == "__main__":
    main()
