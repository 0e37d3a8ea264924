"""Rank the plays, or judge the cube when there are no dice."""

import argparse

from bgcore.cli import kernel, positions
from bgcore.engine.calls import Chances, Thinking
from bgcore.engine.checker_play import rank_doubles, rank_plays
from bgcore.engine.cube_action import PASSED, judge_cube, takes_beaver
from bgcore.engine.levels import LEVELS, Level
from bgcore.engine.player import check_unfinished
from bgcore.formats import format_play, format_position
from bgcore.formats.documents import Document
from bgcore.rules import Game, Phase

_SHOWN = 8


def configure(parser: argparse.ArgumentParser) -> None:
    positions.configure(parser)
    kernel.add_level(parser)
    kernel.add_weights(parser)


def run(arguments: argparse.Namespace) -> int:
    thinker = kernel.Thinker(arguments.weights)

    def answer(game: Game) -> Document:
        check_unfinished(game)
        return thinker.think(game.settings.variant, hint(game, LEVELS[arguments.level]))

    return positions.answer_each(arguments, answer, _for_people)


def hint(game: Game, level: Level) -> Thinking[Document]:
    if game.dice:
        ranked = yield from rank_plays(game, level)
        return {
            "plays": [
                {
                    "notation": format_play(choice.play.steps),
                    "position": format_position(choice.play.position),
                    "equity": round(choice.equity, 4),
                    "chances": cumulative(game, choice.chances),
                    "plies": choice.plies,
                }
                for choice in ranked
            ]
        }
    if game.phase is Phase.CHOOSE:
        namings = yield from rank_doubles(game, level)
        doubles = [
            {"die": named.die, "equity": round(named.equity, 4), "plies": named.plies}
            for named in namings
        ]
        return {"choose": namings[0].die, "doubles": doubles}
    action = yield from judge_cube(game, level)
    return {
        "double": action.double,
        "take": takes_beaver(action) if game.phase is Phase.BEAVERED else action.take,
        "beaver": action.beaver,
        "too_good": action.too_good,
        "equities": {
            "no_double": round(action.no_double, 4),
            "take": round(action.taken, 4),
            "pass": PASSED,
        },
        "chances": cumulative(game, action.chances),
        "plies": action.plies,
    }


def cumulative(game: Game, chances: Chances) -> Document:
    """As players quote them: wins include gammons, and gammons include backgammons."""
    if game.settings.variant.pays_by_checker:
        return {"win": round(chances.win, 4)}
    values = {
        "win": chances.win,
        "gammon": chances.gammon + chances.backgammon,
        "backgammon": chances.backgammon,
        "lose_gammon": chances.lose_gammon + chances.lose_backgammon,
        "lose_backgammon": chances.lose_backgammon,
    }
    return {name: round(value, 4) for name, value in values.items()}


def _for_people(answer: Document) -> str:
    if "plays" in answer:
        lines = [
            f"{rank}. "
            + "{notation:<26} {equity:+.3f}  {plies}-ply  ".format_map(play)
            + odds(play)
            for rank, play in enumerate(answer["plays"][:_SHOWN], 1)
        ]
        return "\n".join(lines) or "No legal play."
    if "choose" in answer:
        return "\n".join(
            "{die}-{die} {equity:+.3f}  {plies}-ply".format_map(named)
            for named in answer["doubles"]
        )
    double = "Double" if answer["double"] else "Too good" if answer["too_good"] else "No double"
    take = "beaver" if answer["beaver"] else "take" if answer["take"] else "pass"
    equities = "No double {no_double:+.3f}  Double/take {take:+.3f}  Double/pass {pass:+.3f}"
    return f"{double}, {take}\n{equities.format_map(answer['equities'])}\n{odds(answer)}"


def odds(judged: Document) -> str:
    gammons = ", gammons {gammon:.1%} for and {lose_gammon:.1%} against" * (
        "gammon" in judged["chances"]
    )
    return ("wins {win:.1%}" + gammons).format_map(judged["chances"])
