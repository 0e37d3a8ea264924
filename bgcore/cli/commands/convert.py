"""Convert a position or a match file, to standard output."""

import argparse
import os
from collections.abc import Sequence

from bgcore.api.engine import Engine
from bgcore.api.hints import has_plays
from bgcore.cli.sources import STANDARD_INPUT, read_bytes, remark
from bgcore.errors import FormatError, excerpt
from bgcore.formats import write_position
from bgcore.formats.contents import NotedPosition
from bgcore.formats.files import (
    MATCH_KINDS,
    Contents,
    Export,
    match_warnings,
    read_file,
    write_match,
)
from bgcore.formats.match_link import linked_in
from bgcore.formats.positions.any_format import POSITION_KINDS, find_position
from bgcore.rules import Match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", help="a position, a file, or - for standard input")
    parser.add_argument(
        "--to", required=True, choices=(*POSITION_KINDS, *MATCH_KINDS, "svg", "diagram")
    )
    parser.add_argument(
        "--arrows", metavar="PLAY", help="for svg: a play such as '8/5 6/5', or best"
    )
    parser.add_argument("--players", nargs=2, metavar="NAME", help="corrects the two names")


def run(arguments: argparse.Namespace) -> int:
    if arguments.arrows is not None and arguments.to != "svg":
        raise FormatError("arrows-without-svg", "--arrows goes with --to svg.")
    contents = _contents(arguments.source)
    # An .xgp file is both, and as a match it also has its players and its play.
    as_matches = contents.matches and (arguments.to in MATCH_KINDS or not contents.noted)
    sources: Sequence[Match | NotedPosition] = contents.matches if as_matches else contents.noted
    # Nothing is printed unless all can be, so that no file is left half written.
    exports = [_converted(source, arguments) for source in sources]
    remarks = list(contents.left_out)
    for number, (source, export) in enumerate(zip(sources, exports, strict=True), 1):
        print(export.text.removesuffix("\n"))
        if isinstance(source, Match):
            place = f"Match {number}: " if len(sources) > 1 else ""
            remarks += [place + warning for warning in match_warnings(source)]
        remarks += export.left_out
    remark(dict.fromkeys(remarks))
    return 0


def _converted(source: Match | NotedPosition, arguments: argparse.Namespace) -> Export:
    game, match = source.game, source if isinstance(source, Match) else source.as_match()
    for player, name in enumerate(arguments.players or ()):
        match = match.renamed(player, name)
    if arguments.to in MATCH_KINDS:
        return write_match(match, arguments.to)
    left_out: tuple[str, ...] = ()
    if arguments.to == "svg":
        text = _svg(match, arguments.arrows)
    elif arguments.to == "diagram":
        text = str(game)
    else:
        text, left_out = write_position(game, arguments.to)
    if isinstance(source, Match):
        left_out = (
            "This is the last position of the match, without the play before it.",
            *left_out,
        )
    elif source.note or source.xg_rollouts:
        left_out = ("Notes and rollouts are left out. --to json keeps them.", *left_out)
    return Export(text, left_out)


def _svg(match: Match, arrows: str | None) -> str:
    # Loading the page's board would slow the start of every other command.
    from bgcore.api.drawing import svg

    if arrows == "best":
        return svg(match, Engine().choose(match.game) if has_plays(match.game) else None)
    return svg(match, arrows)


def _contents(word: str) -> Contents:
    # Path.exists raises for a position that is too long to be a file's name.
    if word == STANDARD_INPUT or os.path.exists(word):  # noqa: PTH110
        return read_file(read_bytes(word))
    if linked_in(word):
        return read_file(word)
    if game := find_position(word):
        return Contents.of_positions(NotedPosition(game))
    raise FormatError(
        "no-source", "“{word}” is neither a file nor a position.", word=excerpt(word, 200)
    )
