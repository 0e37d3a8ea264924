"""Play duplicate games between two players, and tell how much the first gains."""

import argparse
import json
from contextlib import closing, suppress
from functools import partial
from math import ceil

from bgcore.api.runner import Runner
from bgcore.api.workers import Workers
from bgcore.cli import kernel
from bgcore.cli.duels import players
from bgcore.cli.duels.duplicate import Duel, Mean, Pair, play_pair
from bgcore.cli.progress import progress
from bgcore.errors import FormatError
from bgcore.formats.documents import Document
from bgcore.rules import VARIANTS, Settings

_MOST_GAMES = 10**7
_LONGEST_TIMEOUT = 86_400


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help=players.HELP)
    parser.add_argument("second", metavar="B", help="the same")
    parser.add_argument(
        "--games", type=int, default=200, metavar="N", help="in pairs; default: %(default)s"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the dice; default: 0")
    parser.add_argument("--variant", choices=VARIANTS, default="standard", help="default: standard")
    parser.add_argument("--no-cube", action="store_true", help="play without the cube")
    parser.add_argument(
        "--timeout", type=float, default=60, metavar="SECONDS", help="for an answer; default: 60"
    )
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    kernel.add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.games <= _MOST_GAMES:
        raise FormatError("bad-games", "--games must be from 1 to {most}.", most=_MOST_GAMES)
    if not 0 < arguments.timeout <= _LONGEST_TIMEOUT:
        raise FormatError(
            "bad-timeout", "--timeout must be above 0, and at most {most}.", most=_LONGEST_TIMEOUT
        )
    settings = Settings(VARIANTS[arguments.variant], cube=not arguments.no_cube)
    duel = Duel((arguments.first, arguments.second), settings, arguments.seed, arguments.timeout)
    for name in duel.names:
        players.player_maker(name, duel.seed, duel.timeout)
    # GNU Backgammon takes one connection at a time.
    jobs = 1 if any(map(players.is_external, duel.names)) else Runner(jobs=arguments.jobs).jobs
    pairs = _play(duel, range(ceil(arguments.games / 2)), jobs)
    print(json.dumps(_report(pairs)) if arguments.json else _for_people(duel, pairs))
    return 0


def _play(duel: Duel, numbers: range, jobs: int) -> list[Pair]:
    """Even one job has a process of its own, with which its players and connections end."""
    pairs: list[Pair] = []
    # Ctrl+C ends a long duel with the games that it has played.
    with closing(Workers(jobs)) as workers, suppress(KeyboardInterrupt):
        played = workers.map(partial(play_pair, duel), numbers)
        for _number in progress(numbers, "Playing"):
            pairs.append(next(played))  # noqa: PERF401 (a loop clears the bar before an error shows)
    if not pairs:
        raise KeyboardInterrupt
    return pairs


def _means(pairs: list[Pair]) -> tuple[Mean, Mean]:
    """The points a game without luck, and as they fell."""
    points = [pair.points for pair in pairs]
    return Mean.of([pair.points - pair.luck for pair in pairs]), Mean.of(points)


def _report(pairs: list[Pair]) -> Document:
    def figures(mean: Mean) -> Document:
        interval = None if mean.interval is None else round(mean.interval, 4)
        return {"points_per_game": round(mean.value, 4), "interval": interval}

    without_luck, with_luck = _means(pairs)
    return {
        "games": 2 * len(pairs),
        **figures(without_luck),
        "wins": sum(pair.wins for pair in pairs),
        "with_luck": figures(with_luck),
    }


def _for_people(duel: Duel, pairs: list[Pair]) -> str:
    (first, second), (without_luck, with_luck) = duel.names, _means(pairs)
    wins = sum(pair.wins for pair in pairs)
    return (
        f"{first} won {wins} of {2 * len(pairs)} games against {second}.\n"
        f"Points a game: {without_luck} with luck taken out, and {with_luck} as they fell.\n"
        + ("Intervals are 95%." if len(pairs) > 1 else "One pair of games gives no interval.")
    )
