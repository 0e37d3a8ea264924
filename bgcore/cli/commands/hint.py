"""Rank the plays, or judge the cube when there are no dice."""

import argparse

from bgcore.api.engine import Engine
from bgcore.api.hints import CubeVerdict, Hint, RankedPlay, hint
from bgcore.cli import kernel, positions
from bgcore.cli.figures import cube_document, odds, rounded, verdict_lines
from bgcore.engine.levels import LEVELS
from bgcore.formats.documents import Document
from bgcore.rules import Game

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
    shared = arguments.level == "deepest" and arguments.position is None
    think = _on_every_core if shared else Engine.hint
    with kernel.engine_for(arguments) as engine:
        return positions.answer_each(
            arguments, lambda game: _document(think(engine, game)), _for_people
        )


def _on_every_core(engine: Engine, game: Game) -> Hint:
    task = hint(game, LEVELS[engine.level], engine.seed)
    return engine.runner.spread(game.settings.variant, task)


def _document(found: Hint) -> Document:
    if isinstance(found, CubeVerdict):
        return cube_document(found)
    doubles = [
        {"die": each.die, "equity": round(each.equity, 4), "plies": each.plies}
        for each in found
        if each.die
    ]
    if doubles:
        return {"choose": doubles[0]["die"], "doubles": doubles}
    return {"plays": [_play(each) for each in found]}


def _play(play: RankedPlay) -> Document:
    return {
        "notation": play.notation,
        "position": play.position,
        "equity": round(play.equity, 4),
        "chances": rounded(play.chances.known()),
        "plies": play.plies,
        "exact": play.exact,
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
    return "\n".join(verdict_lines(answer))
