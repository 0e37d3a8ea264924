"""Says in players' words what is unusual in an imported match."""

from collections.abc import Iterator
from itertools import accumulate

from bgcore.formats.actions import format_action
from bgcore.language import _
from bgcore.rules import Double, Game, Match, Move, Phase
from bgcore.rules.imported import Illegal, Phantom, Raccoon, SetUp, Stated
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry


def match_warnings(match: Match) -> list[str]:
    """Every fault of the file that a match came from, each with its game and move."""
    return [
        _("Game {game}, move {move}: {fault}").format(game=number, move=move, fault=fault)
        for number in range(1, len(match.games) + 1)
        for move, fault in _faults(match, number - 1)
    ]


def describe_imported(entry: Entry, players: tuple[str, str]) -> str:
    """A sentence for an entry whose action is `Imported`, and nothing for any other."""
    before, after = entry.before, entry.after
    values: dict[str, object] = {"name": players[entry.player], "cube": 2 * after.cube.value}
    match entry.action:
        case Illegal(Move() as move):
            values |= {"roll": "-".join(map(str, before.dice or ())), "play": _play(move)}
            text = _("{name} plays {roll} illegally: {play}.")
        case Illegal(Double()):
            text = _("{name} doubles to {cube} against the rules.")
        case Illegal():
            text = _("{name} beavers to {cube} against the rules.")
        case Raccoon():
            text = _("{name} raccoons to {cube}.")
        case Phantom(_dice, move):
            values["play"] = _play(move)
            text = _(
                "The play {play} at the end of the game cannot have been made, and is ignored."
            )
        case SetUp() if same_board(before, after) and before.cube == after.cube:
            text = _("A play is missing: {name} is on roll again.")
        case SetUp():
            text = _("The position is changed, with {name} on roll.")
        case Stated(winner, points) if after.result:
            values |= {"winner": players[winner], "points": points}
            values["due"] = after.result.by_the_rules
            text = _("{name} resigns.")
            if before.result and before.result.winner != winner:
                text = _("The file gives the game to {winner}, although {name} won it.")
            elif after.result.stated is not None:
                text = _("The file scores {points} for {winner}, where the rules give {due}.")
        case _:
            text = ""
    return text.format(**values)


def same_board(first: Game, second: Game) -> bool:
    return all(first.side(player) == second.side(player) for player in (0, 1))


def _play(move: Move) -> str:
    return format_action(move).partition(" ")[2] or _("no move")


def _is_fault(entry: Entry) -> bool:
    if isinstance(entry.action, Stated) and entry.after.result:
        return entry.before.phase is Phase.OVER or entry.after.result.stated is not None
    return isinstance(entry.action, Illegal | Phantom | SetUp)


def _faults(match: Match, index: int) -> list[tuple[int, str]]:
    log = match.games[index]
    plays = [0, *accumulate(entry.is_play for entry in log.entries)]
    faults = [(1, fault) for fault in _breaks(match.games[index - 1], log)] if index else []
    faults += [(plays[note.after] + 1, note.text) for note in log.warnings]
    for done, entry in zip(plays, log.entries, strict=False):
        if _is_fault(entry):
            move = max(done, 1) if isinstance(entry.action, Stated) else done + 1
            faults.append((move, describe_imported(entry, match.players)))
    return sorted(faults, key=lambda fault: fault[0])


def _breaks(last: GameLog, log: GameLog) -> Iterator[str]:
    """How a game fails to follow from the one before."""
    due, score = last.game.score_after, log.start.score
    if last.game.result is None:
        yield _("The game before was not finished.")
    if score != due:
        sentence = _("The file gives the score as {stated}, but the games before make it {due}.")
        yield sentence.format(stated=f"{score[0]}-{score[1]}", due=f"{due[0]}-{due[1]}")
    elif 0 < log.start.settings.length <= max(score):
        yield _("The match was already over.")
