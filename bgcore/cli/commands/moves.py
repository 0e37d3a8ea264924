"""List the legal plays, one for each distinct result."""

import argparse

from bgcore.cli import positions
from bgcore.errors import FormatError
from bgcore.formats import format_play, format_position
from bgcore.formats.documents import Document
from bgcore.rules import Game, Phase, plays

configure = positions.configure


def run(arguments: argparse.Namespace) -> int:
    return positions.answer_each(arguments, _answer, _for_people)


def _answer(game: Game) -> Document:
    if game.phase is Phase.OVER:
        return {"plays": []}
    if game.dice is None:
        example = "55n" if game.phase is Phase.CHOOSE else "31"
        raise FormatError(
            "no-dice", "The position has no dice to play. Add them, like :{dice}", dice=example
        )
    return {
        "plays": [
            {"notation": format_play(play.steps), "position": format_position(play.position)}
            for play in plays(game.position, game.dice)
        ]
    }


def _for_people(answer: Document) -> str:
    lines = (f"{play['notation']:<28} {play['position']}" for play in answer["plays"])
    return "\n".join(lines) or "No legal play."
