"""The move list: a row for each pair of turns, as on a score sheet. Each cell opens its moment."""

from functools import lru_cache
from html import escape

from bgcore.analysis.fairness import commitment
from bgcore.formats import format_play
from bgcore.language import N_, _, spoken
from bgcore.rules import Accept, Beaver, Double, Pass, Reject, Resign, Take, Timeout
from bgcore.rules.imported import Illegal, Raccoon, SetUp
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry
from bgcore.ui.app import narration
from bgcore.ui.app.markup import button, icon, sends, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.routes import Dice, Look
from bgcore.ui.app.scene import Sheet
from bgcore.ui.app.session import Moment, Session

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

Grades = tuple[tuple[Moment, str], ...]


def all_games(session: Session, current: Moment | None = None, grades: Grades = ()) -> Sheet:
    match = session.match
    details = match.details._replace(match_id="")
    about = "".join(text("p", detail, "blurb") for detail in details if detail)
    games = (one_game(session, number, current, grades, 0) for number in range(len(match.games)))
    return Sheet("moves", _("Moves"), about + "".join(games))


def one_game(
    session: Session, number: int, current: Moment | None = None, grades: Grades = (), tab: int = -1
) -> str:
    """Beside the board the arrow keys step through it, so there it has no `tab` stops."""
    own = tuple((moment, grade) for moment, grade in grades if moment[0] == number)
    return _table(session.match.games[number], number, session.names, current, own, tab, spoken())


@lru_cache(maxsize=4)
def _table(
    log: GameLog,
    number: int,
    players: tuple[str, str],
    current: Moment | None,
    grades: Grades,
    tab: int,
    _language: str,
) -> str:
    rows: list[list[str]] = []
    graded, notes = dict(grades), {note.after for note in log.comments}
    for index, entry in enumerate(log.entries):
        grade = graded.get((number, index), "")
        noted = index + 1 in notes
        if words := _words(entry) or (text("i", _("No double")) if grade else ""):
            if not rows or any(rows[-1][entry.player :]):
                rows.append(["", ""])
            rows[-1][entry.player] = (
                f'<button type="button" tabindex="{tab}" class="{grade}" '
                f"{_look(number, index)}"
                f"{' aria-current=true' * ((number, index) == current)}>"
                f"{words}{_MARKS.get(grade, '')}{icon('speech') * noted}</button>"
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
            Open(Dice()),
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


@lru_cache(maxsize=512)
def _look(game: int, index: int) -> str:
    return sends(Look((game, index)))


_play = lru_cache(maxsize=512)(format_play)
