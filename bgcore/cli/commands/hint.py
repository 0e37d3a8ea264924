"""Rank the plays, or judge the cube when there are no dice."""

import argparse

from bgcore.cli import kernel, positions
from bgcore.cli.figures import EQUITIES, cumulative, odds, rounded
from bgcore.engine.calls import EngineTask
from bgcore.engine.cube_action import takes_beaver
from bgcore.engine.levels import LEVELS, Level
from bgcore.engine.player import (
    check_unfinished,
    preferred_cube,
    preferred_doubles,
    preferred_plays,
)
from bgcore.engine.verdict import PASSED, Answer, verdict, verdict_words
from bgcore.formats import format_play, format_position
from bgcore.formats.documents import Document
from bgcore.rules import Game, Phase
from bgcore.rules.cube import against_offering

_SHOWN = 8


def configure(parser: argparse.ArgumentParser) -> None:
    positions.configure(parser)
    kernel.add_level(parser)
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="varies an easy level's choice; default: 0"
    )
    kernel.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    # The other levels answer sooner than their work could be shared out.
    jobs = arguments.jobs if arguments.level == "deepest" else 1
    engine = kernel.Engine(arguments.weights, jobs)

    def answer(game: Game) -> Document:
        check_unfinished(game)
        task = hint(game, LEVELS[arguments.level], arguments.seed)
        return engine.think(game.settings.variant, task)

    return positions.answer_each(arguments, answer, _for_people)


def hint(game: Game, level: Level, seed: int = 0) -> EngineTask[Document]:
    if game.dice:
        ranked = yield from preferred_plays(game, level, seed)
        return {
            "plays": [
                {
                    "notation": format_play(choice.play.steps),
                    "position": format_position(choice.play.position),
                    "equity": round(choice.equity, 4),
                    "chances": cumulative(game, choice.chances),
                    "plies": choice.plies,
                    "exact": choice.exact,
                }
                for choice in ranked
            ]
        }
    if game.phase is Phase.CHOOSE:
        named_doubles = yield from preferred_doubles(game, level, seed)
        doubles = [
            {"die": named.die, "equity": round(named.equity, 4), "plies": named.plies}
            for named in named_doubles
        ]
        return {"choose": named_doubles[0].die, "doubles": doubles}
    action = yield from preferred_cube(game, level, seed)
    take = takes_beaver(action) if game.phase is Phase.BEAVERED else action.take
    answer: Answer = "beaver" if action.beaver else "take" if take else "pass"
    refusal = against_offering(game) if game.phase is Phase.ROLL else None
    called = verdict(action.double, answer, action.no_double, action.chances)
    return {
        "double": action.double,
        "take": take,
        "beaver": action.beaver,
        "too_good": action.too_good and not refusal,
        "verdict": f"no-double-{answer}" if refusal else called,
        **({"cannot_double": str(refusal)} if refusal else {}),
        "equities": rounded({"no_double": action.no_double, "take": action.taken, "pass": PASSED}),
        "chances": cumulative(game, action.chances),
        "plies": action.plies,
        "exact": action.exact,
    }


def _for_people(answer: Document) -> str:
    if "plays" in answer:
        lines = [
            f"{rank}. "
            + "{notation:<26} {equity:+.3f}  ".format_map(play)
            + ("exact  " if play["exact"] else f"{play['plies']}-ply  ")
            + odds(play)
            for rank, play in enumerate(answer["plays"][:_SHOWN], 1)
        ]
        return "\n".join(lines) or "No legal play."
    if "choose" in answer:
        return "\n".join(
            "{die}-{die} {equity:+.3f}  {plies}-ply".format_map(named)
            for named in answer["doubles"]
        )
    if "cannot_double" in answer:
        equity = answer["equities"]["no_double"]
        return f"{answer['cannot_double']}\nEquity {equity:+.3f}\n{odds(answer)}"
    words = verdict_words(answer["verdict"])
    return f"{words}\n{EQUITIES.format_map(answer['equities'])}\n{odds(answer)}"
