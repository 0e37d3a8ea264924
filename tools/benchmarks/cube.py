"""The table of scores beside GNU Backgammon at 2-ply: their verdicts, and their times."""

import argparse
import random
import time
from itertools import islice

from bgcore.analysis.cube.score_table import at_score, match_scores
from bgcore.api.runner import Runner
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.formats import format_xgid
from bgcore.rules import Game, Phase, Settings
from bgcore.rules.game import Cube
from bgcore.rules.variant import STANDARD
from tools.benchmarks import referee
from tools.benchmarks.games import expert_games

_MARGIN = 0.04
_NEAR = 0.15


def decisions(count: int) -> list[Game]:
    """From each of the engine's own games, one position that is near a double or a pass."""
    engine, chance = Runner(), random.Random(1)

    def is_near(game: Game) -> bool:
        action = engine.think(STANDARD, judge_cube(game, LEVELS["expert"]))
        return min(action.taken, 1) - action.no_double > -_NEAR and action.taken < 2

    def near(games: list[Game]) -> list[Game]:
        rolling = (each for each in games if each.phase is Phase.ROLL)
        fresh = (Game(Settings(), each.position, Phase.ROLL, cube=Cube()) for each in rolling)
        return list(filter(is_near, fresh))

    logs = expert_games(engine.kernel(STANDARD.name), Settings(cube=False), chance)
    found = (near([entry.before for entry in log.entries]) for log in logs)
    return [chance.choice(games) for games in islice(filter(None, found), count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=50, metavar="N")
    games, scores = decisions(parser.parse_args().decisions), match_scores()
    # A new kernel, whose cache has seen none of these positions.
    engine, began = Runner(), time.process_time()
    tables = [
        {
            away: engine.think(STANDARD, judge_cube(at_score(game, away), LEVELS[DEFAULT]))
            for away in scores
        }
        for game in games
    ]
    seconds = time.process_time() - began
    cells = [(format_xgid(at_score(game, away)), None) for game in games for away in scores]
    theirs = referee.ask_gnubg(cells, 2)
    agreed = []
    ours = (action for table in tables for action in table.values())
    for action, (no_double, taken, passed) in zip(ours, theirs["answers"], strict=True):
        gain, passing = min(taken, passed) - no_double, taken - passed
        if min(abs(gain), abs(passing)) > _MARGIN:
            agreed.append((action.double, action.take) == (gain > 0, passing < 0))
    print(f"Cells with both margins over {_MARGIN}: {len(agreed)} of {len(cells)}")
    print(f"The same verdict: {sum(agreed)} ({sum(agreed) / len(agreed):.1%})")
    times = (1000 * each / len(games) for each in (seconds, theirs["seconds"]))
    print("A table: {:.0f} ms, and GNU Backgammon {:.0f} ms".format(*times), end=" ")
    print(f"({seconds / theirs['seconds']:.2f} of its time)")


if __name__ == "__main__":
    main()
