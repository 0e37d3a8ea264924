"""The move list: a row for each pair of turns, as on a score sheet. Each cell opens its moment."""

from functools import lru_cache
from html import escape

from bgcore.analysis.fairness import commitment
from bgcore.formats import format_play
from bgcore.language import N_, _, spoken
from bgcore.rules import Accept, Beaver, Double, Match, Pass, Reject, Resign, Take, Timeout
from bgcore.rules.imported import Illegal, Raccoon, SetUp
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry
from bgcore.ui import narration
from bgcore.ui.model import Model
from bgcore.ui.views.markup import button, text

_WORDS: dict[type, str] = {
    Double: N_("Doubles to {cube}"),
    Beaver: N_("Beavers to {cube}"),
    Raccoon: N_("Raccoons to {cube}"),
    Take: N_("Takes"),
    Pass: N_("Passes"),
    Resign: N_("Resigns"),
    Accept: N_("Accepts"),
    Reject: N_("Rejects"),
    Timeout: N_("Out of time"),
    SetUp: N_("New position"),
}
_MARKS = {"error": " ?", "blunder": " ??"}

Grades = tuple[tuple[int, str], ...]


def all_games(model: Model, match: Match) -> str:
    about = "".join(text("p", detail, "blurb") for detail in match.details if detail)
    return about + "".join(one_game(model, match, number, 0) for number in range(len(match.games)))


def one_game(model: Model, match: Match, number: int, tab: int = -1) -> str:
    """Beside the board the arrow keys step through it, so there it has no `tab` stops."""
    findings = model.review.findings.values() if model.studying else ()
    grades = tuple(
        (f.index, f.judgement.grade)
        for f in findings
        if f.game == number and f.judgement and f.judgement.grade
    )
    current = model.cursor[1] if model.studying and model.cursor[0] == number else None
    return _table(match.games[number], number, match.players, current, grades, tab, spoken())


@lru_cache(maxsize=4)
def _table(
    log: GameLog,
    number: int,
    players: tuple[str, str],
    current: int | None,
    grades: Grades,
    tab: int,
    _language: str,
) -> str:
    rows: list[list[str]] = []
    graded = dict(grades)
    for index, entry in enumerate(log.entries):
        grade = graded.get(index, "")
        if words := _words(entry) or (text("i", _("No double")) if grade else ""):
            if not rows or any(rows[-1][entry.player :]):
                rows.append(["", ""])
            rows[-1][entry.player] = (
                f'<button type="button" tabindex="{tab}" class="{grade}" '
                f'data-intent="look" data-value="{number} {index}"'
                f"{' aria-current=true' * (index == current)}>"
                f"{words}{_MARKS.get(grade, '')}</button>"
            )
    body = "".join(
        f"<tr><th>{index}</th><td>{first}</td><td>{second}</td></tr>"
        for index, (first, second) in enumerate(rows, 1)
    )
    if result := log.game.result:
        outcome = f"{players[result.winner]} · {narration.arithmetic(log.game, result)}"
        body += f'<tr><td colspan="3" class="outcome">{escape(outcome)}</td></tr>'
    first, second = log.start.score
    caption = escape(
        _("Game {number}, at {first}–{second}").format(
            number=number + 1, first=first, second=second
        )
    )
    if log.seed:
        caption += button(
            _("Dice hash {hash}…").format(hash=commitment(log.seed.secret)[:8]),
            "sheet",
            "dice",
            style="link",
        )
    names = "".join(text("th", name) for name in players)
    return (
        f'<table class="moves"><caption><div>{caption}</div></caption>'
        f"<thead><tr><td></td>{names}</tr></thead><tbody>{body}</tbody></table>"
    )


def _words(entry: Entry) -> str:
    dice, action = entry.before.dice, entry.action
    illegal = f" ({_('illegal')})" if isinstance(action, Illegal) else ""
    if entry.is_play and dice:
        play = _play(entry.steps) if entry.steps else _("no play")
        return (
            f'<b class="{"named" * entry.before.named}">'
            f"{dice[0]}{dice[1]}</b> {escape(play + illegal)}"
        )
    word = _WORDS.get(type(action.action if isinstance(action, Illegal) else action))
    return text("i", _(word).format(cube=2 * entry.after.cube.value) + illegal) if word else ""


_play = lru_cache(maxsize=512)(format_play)
