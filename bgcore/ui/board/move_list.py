"""The move list: a row for each pair of turns, as on a score sheet. Each cell opens its moment."""

from functools import lru_cache

from bgcore.analysis.dice_check import commitment
from bgcore.formats import format_play
from bgcore.language import N_, _, spoken
from bgcore.rules import Accept, Beaver, Double, Pass, Reject, Resign, Roll, Take, Timeout
from bgcore.rules.imported import Illegal, Raccoon, SetUp
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.markup import button, icon, sends, table, text
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.messages import Open
from bgcore.ui.app.routes import Dice, Look
from bgcore.ui.app.scene import Sheet
from bgcore.ui.shared import narration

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
    about = joined(text("p", detail, "blurb") for detail in details if detail)
    games = (one_game(session, number, current, grades, 0) for number in range(len(match.games)))
    return Sheet("moves", _("Moves"), about + joined(games))


def one_game(
    session: Session, number: int, current: Moment | None = None, grades: Grades = (), tab: int = -1
) -> Markup:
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
) -> Markup:
    rows: list[list[Markup]] = []
    graded, notes = dict(grades), {note.after for note in log.comments}
    undoubled = None
    for index, entry in enumerate(log.entries):
        grade = graded.get((number, index), "")
        noted = index + 1 in notes
        if words := _words(entry) or (text("i", _("No double")) if grade else EMPTY):
            # "No double" shares the cell of its turn, so that a review renumbers no move.
            if not rows or (any(rows[-1][entry.player :]) and entry.player != undoubled):
                rows.append([EMPTY, EMPTY])
            undoubled = entry.player if isinstance(entry.action, Roll) else None
            rows[-1][entry.player] += Markup(
                f'<button type="button" tabindex="{tab}" class="{escaped(grade)}" '
                f"{_look(number, index)}"
                f"{' aria-current=true' if (number, index) == current else ''}>"
                f"{words}{_MARKS.get(grade, '')}{icon('speech') if noted else ''}</button>"
            )
    body = joined(
        html("<tr><th>{}</th><td>{}</td><td>{}</td></tr>", index, first, second)
        for index, (first, second) in enumerate(rows, 1)
    )
    if result := log.game.result:
        outcome = f"{players[result.winner]} · {narration.arithmetic(log.game, result)}"
        body += html('<tr><td colspan="3" class="outcome">{}</td></tr>', outcome)
    first, second = log.start.score
    caption = escaped(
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
    names = joined(text("th", name) for name in players)
    return table(text("td", "") + names, body, "moves", text("div", caption))


def _words(entry: Entry) -> Markup:
    dice, action = entry.before.dice, entry.action
    illegal = f" ({_('illegal')})" if isinstance(action, Illegal) else ""
    if entry.is_play and dice:
        play = _play(entry.steps) if entry.steps else _("no play")
        style = "named" if entry.before.named else ""
        return html('<b class="{}">{}{}</b> {}', style, *dice, play + illegal)
    word = _WORDS.get(type(action.action if isinstance(action, Illegal) else action))
    return text("i", _(word).format(cube=2 * entry.after.cube.value) + illegal) if word else EMPTY


@lru_cache(maxsize=512)
def _look(game: int, index: int) -> Markup:
    return sends(Look((game, index)))


_play = lru_cache(maxsize=512)(format_play)
