"""The move list: a row for each pair of turns, as on a score sheet."""

from functools import lru_cache
from html import escape

from bgcore.formats import format_play
from bgcore.language import N_, _
from bgcore.rules import Accept, Beaver, Double, Match, Move, Pass, Reject, Resign, Take
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry
from bgcore.ui import narration
from bgcore.ui.views.markup import text

_WORDS: dict[type, str] = {
    Double: N_("Doubles to {cube}"),
    Beaver: N_("Beavers to {cube}"),
    Take: N_("Takes"),
    Pass: N_("Passes"),
    Resign: N_("Resigns"),
    Accept: N_("Accepts"),
    Reject: N_("Rejects"),
}


def all_games(match: Match) -> str:
    return "".join(game(log, number, match.players) for number, log in enumerate(match.games, 1))


@lru_cache(maxsize=4)
def game(log: GameLog, number: int, players: tuple[str, str]) -> str:
    rows: list[list[str]] = []
    for entry in log.entries:
        if cell := _cell(entry):
            if not rows or any(rows[-1][entry.player :]):
                rows.append(["", ""])
            rows[-1][entry.player] = cell
    body = "".join(
        f"<tr><th>{index}</th><td>{first}</td><td>{second}</td></tr>"
        for index, (first, second) in enumerate(rows, 1)
    )
    if result := log.game.result:
        outcome = f"{players[result.winner]} · {narration.arithmetic(log.game, result)}"
        body += f'<tr><td colspan="3" class="outcome">{escape(outcome)}</td></tr>'
    first, second = log.start.score
    caption = _("Game {number}, at {first}–{second}").format(
        number=number, first=first, second=second
    )
    names = "".join(text("th", name) for name in players)
    return (
        f'<table class="moves">{text("caption", caption)}'
        f"<thead><tr><td></td>{names}</tr></thead><tbody>{body}</tbody></table>"
    )


def _cell(entry: Entry) -> str:
    dice = entry.before.dice
    if isinstance(entry.action, Move) and dice:
        play = _play(entry.steps) if entry.steps else _("no play")
        return f'<b class="{"named" * entry.before.named}">{dice[0]}{dice[1]}</b> {escape(play)}'
    word = _WORDS.get(type(entry.action))
    return text("i", _(word).format(cube=2 * entry.after.cube.value)) if word else ""


_play = lru_cache(maxsize=512)(format_play)
