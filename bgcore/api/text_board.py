"""A position as a diagram in plain text, for a terminal or a message."""

from bgcore.formats.positions.text import format_position
from bgcore.rules import BAR, HAND, OFF, Game, Phase
from bgcore.rules.position import Side, pips

_STACK = 5
_TOP, _BOTTOM = range(13, 25), range(12, 0, -1)
_EDGE = "+" + "-" * 18 + "+" + "-" * 18 + "+"
_DUE = {
    Phase.OPENING: "The opening roll is next.",
    Phase.ROLL: "X to roll.",
    Phase.CHOOSE: "X to name a double.",
    Phase.DOUBLED: "X doubles.",
    Phase.BEAVERED: "O beavers.",
}


def text_board(game: Game) -> str:
    """X is on turn, and moves from 24 to 1. The last line is the position's text."""
    heights = range(_STACK)
    lines = [
        f" {_row([str(point) for point in _TOP], ' ')}",
        f"{_EDGE}  O: {_standing(game, 1 - game.turn)}",
        *(_checkers(game, _TOP, height) for height in heights),
        f"|{_row([''] * 12, '|')}|  {_cube(game)}",
        *(_checkers(game, _BOTTOM, height) for height in reversed(heights)),
        f"{_EDGE}  X: {_standing(game, game.turn)}",
        f" {_row([str(point) for point in _BOTTOM], ' ')}",
        _due(game),
        format_position(game),
    ]
    return "\n".join(line.rstrip() for line in lines)


def _row(cells: list[str], bar: str) -> str:
    return bar.join("".join(f"{cell:>2} " for cell in half) for half in (cells[:6], cells[6:]))


def _checkers(game: Game, points: range, height: int) -> str:
    mover, opponent = game.position.mover, game.position.opponent
    cells = [
        _cell("X", mover[point], height) or _cell("O", opponent[BAR - point], height)
        for point in points
    ]
    return f"|{_row(cells, '|')}|"


def _cell(mark: str, count: int, height: int) -> str:
    """The top of a tall stack is its count."""
    if count <= height:
        return ""
    return str(count) if height == _STACK - 1 and count > _STACK else mark


def _standing(game: Game, player: int) -> str:
    side: Side = game.side(player)
    places = ((BAR, "on the bar"), (HAND, "in hand"), (OFF, "off"))
    facts = [f"pips {pips(side)}", *(f"{side[at]} {words}" for at, words in places if side[at])]
    if length := game.settings.length:
        facts.append(f"score {game.score_after[player]} of {length}")
    return ", ".join(facts)


def _cube(game: Game) -> str:
    if game.crawford:
        return "Crawford game"
    if not game.settings.cube:
        return f"Stake {game.stakes}" if game.stakes > 1 else ""
    value, owner = game.cube
    return f"Cube {value}" + ("" if owner is None else f", {_mark(game, owner)}'s")


def _due(game: Game) -> str:
    if game.result:
        return f"{_mark(game, game.result.winner)} wins {game.result.points}."
    if game.resignation:
        return f"{_mark(game, game.resignation.player)} offers to resign."
    return f"X to play {game.dice[0]}-{game.dice[1]}." if game.dice else _DUE[game.phase]


def _mark(game: Game, player: int) -> str:
    return "X" if player == game.turn else "O"
