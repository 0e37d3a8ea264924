"""The box, the plays to pick from, and the score sheet."""

from functools import lru_cache
from html import escape

from bgcore.formats import format_play
from bgcore.formats.transcription import Line, Played, Resigned, Transcription, format_line
from bgcore.language import _, spoken
from bgcore.rules import Beaver, Double, Match, Move, Pass, Phase, Take
from bgcore.rules.cube import against_beavering, against_doubling
from bgcore.rules.dice import FACES
from bgcore.rules.imported import Illegal
from bgcore.ui.app import narration
from bgcore.ui.app.inputs import Confirm
from bgcore.ui.app.markup import button, form, icon_button, row, sends, text
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.board.art import die_icon
from bgcore.ui.transcription import entry, writing
from bgcore.ui.transcription.state import (
    Die,
    Enter,
    Finish,
    GoTo,
    Heading,
    Pressed,
    Put,
    Transcribing,
    Typed,
)

_LISTED = 40


def scene(_model: Model, mode: Transcribing) -> Scene:
    turn, found = mode.table.session.turn, entry.candidates(mode)
    chosen = found[min(mode.chosen, len(found) - 1)] if found else None
    recorded = mode.line.move if isinstance(mode.line, Played) and not mode.typed else Move()
    shown = Move.of(chosen.steps) if chosen else recorded
    fits = turn and not turn.steps and (chosen or mode.cursor < mode.sheet.fitting)
    review = button(_("Review"), Finish(), style="primary", enabled=bool(mode.sheet.lines))
    if turn and turn.steps:
        review = button(_("Confirm"), Confirm(), style="primary", enabled=turn.complete)
    undo = button(_("Undo"), Pressed("Undo"), enabled=bool(mode.earlier or mode.typed or turn))
    return Scene(
        mode.table,
        live=bool(turn),
        arrows=shown.hops if fits else (),
        tools=icon_button(_("Names and rules"), "sliders", Open(Heading()))
        + icon_button(_("Close"), "close", Back()),
        actions=row(undo, review),
        moves=_score_sheet(mode),
        panel=_box(mode) + (_plays(mode) if entry.rolled(mode) else _pad(mode)),
        roomy=True,
        aloud=escape(format_play(chosen.steps)) if chosen else "",
        flat=True,
        title=_("Transcription"),
    )


def _box(mode: Transcribing) -> str:
    hint = format_line(mode.line) if mode.line else _("31, or 31: 8/5 6/5")
    box = (
        f'<input type="text" id="turn" name="turn" value="{escape(mode.typed)}" '
        f'aria-label="{escape(_("Turn"))}" placeholder="{escape(hint)}" autocomplete="off" '
        'autocapitalize="off" spellcheck="false" enterkeyhint="go">'
    )
    tools = icon_button(_("Insert a turn before"), "plus", Pressed("Insert"))
    tools += icon_button(_("Delete this turn"), "bin", Pressed("Delete"))
    # web/js/transcription writes this into the box, which is otherwise left to the typist.
    state = f'id="entry" data-revision="{mode.revision}" data-text="{escape(mode.typed)}"'
    state += f' data-hint="{escape(hint)}"'
    return form(box, tools * bool(mode.line), change=Typed({}), submit=Enter({}), rest=state)


def _plays(mode: Transcribing) -> str:
    found = entry.candidates(mode)
    first = max(mode.chosen + 1 - _LISTED, 0)
    buttons = [
        button(
            format_play(play.steps) or _("No play"),
            Put(format_line(entry.line_for(mode, Move.of(play.steps)))),
            style="chosen" * (index == mode.chosen),
        )
        for index, play in enumerate(found[first : first + _LISTED], first)
    ]
    if line := writing.as_played(mode):
        buttons.append(button(_("Record as played"), Put(format_line(line)), symbol="flag"))
    return f'<div class="picks">{"".join(buttons)}</div>'


def _pad(mode: Transcribing) -> str:
    """All that can be typed can be tapped."""
    game = mode.before.game
    if mode.before.winner is not None:
        return ""
    if game.phase in (Phase.DOUBLED, Phase.BEAVERED):
        words = {"pass": _("Pass"), "take": _("Take")}
        if game.phase is Phase.DOUBLED and against_beavering(game) is None:
            words["beaver"] = _("Beaver")
        return row(*(button(label, Put(word)) for word, label in words.items()))
    starting = game.phase in (Phase.OPENING, Phase.OVER)
    owner = int(len(mode.typed) == 1) if starting else game.turn
    dice = (
        button(_("Die {face}").format(face=face), Die(face), face=die_icon(face, owner))
        for face in FACES
    )
    double = button(_("Double"), Put("double")) * (against_doubling(game) is None)
    help_text = text(
        "p", _("↑ ↓ go through the turns, and through a roll's plays."), "blurb keys-only"
    )
    others = "" if starting else _resignations(mode)
    return f'<div class="pad">{"".join(dice)}</div>{row(double)}{others}{help_text}'


def _resignations(mode: Transcribing) -> str:
    game, names = mode.before.game, mode.table.session.names
    levels = (None,) if game.settings.variant.pays_by_checker else (1, 2, 3)
    rows = (
        text("p", _("{name} resigns.").format(name=names[game.decider ^ wins]))
        + row(
            *(
                button(
                    narration.level_name(level) if level else _("Resign"),
                    Put(format_line(Resigned(wins, level))),
                )
                for level in levels
            )
        )
        for wins in (False, True)
    )
    return f"<details>{text('summary', _('Resignation'))}{''.join(rows)}</details>"


def _score_sheet(mode: Transcribing) -> str:
    marks = mode.cursor, mode.inserting, mode.table.session.names
    return _drawn(_Same(mode.sheet), *marks, spoken())


class _Same:
    """Lets a sheet be a cache's key without comparing all its matches."""

    def __init__(self, sheet: Transcription) -> None:
        self.sheet = sheet

    def __hash__(self) -> int:
        return id(self.sheet)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.sheet is self.sheet


@lru_cache(maxsize=1)
def _drawn(
    same: _Same, cursor: int, inserting: bool, names: tuple[str, str], _language: str
) -> str:
    """The game at the cursor in full, and of the others a line that leads there."""
    sheet = same.sheet
    games: dict[int, list[int]] = {}
    for index in range(len(sheet.lines)):
        after = sheet.matches[min(index + 1, sheet.fitting)]
        starts = index >= sheet.fitting and after.game.result is not None
        games.setdefault(max(len(after.games), 1) + starts, []).append(index)
    parts = []
    for number, indexes in games.items():
        title = _("Game {number}").format(number=number)
        if min(cursor, len(sheet.lines) - 1) in indexes:
            heads = "".join(text("th", name) for name in names)
            parts.append(
                f'<table class="moves">{text("caption", title)}<thead><tr><td></td>{heads}</tr>'
                f"</thead><tbody>{_rows(sheet, indexes, cursor, inserting)}</tbody></table>"
            )
        else:
            parts.append(button(title, GoTo(indexes[0]), style="link"))
    return f"<div>{''.join(parts)}</div>"


def _rows(sheet: Transcription, indexes: list[int], cursor: int, inserting: bool) -> str:
    rows: list[list[str]] = []
    player = 1
    for index in indexes:
        line, fits = sheet.lines[index], index < sheet.fitting
        after = sheet.matches[index + 1] if fits else None
        player = _player(after) if after else 1 - player
        style = "" if fits else "misfit" if index == sheet.fitting else "unchecked"
        if not rows or any(rows[-1][player:]):
            rows.append(["", ""])
        rows[-1][player] = (
            f'<button type="button" tabindex="-1" class="{style}{" gap" * inserting}" '
            f"{_go_to(index)}{' aria-current=true' * (index == cursor)}>"
            f"{'⚠ ' * (index == sheet.fitting)}{escape(_words(line, after))}</button>"
        )
    body = "".join(
        f"<tr><th>{number}</th><td>{first}</td><td>{second}</td></tr>"
        for number, (first, second) in enumerate(rows, 1)
    )
    end = button(_("Next turn"), GoTo(len(sheet.lines)))
    current = end.replace("<button", "<button aria-current=true")
    last = indexes[-1] == len(sheet.lines) - 1 and not sheet.misfit and sheet.match.winner is None
    onward = current if cursor == len(sheet.lines) else end
    return body + f'<tr><td></td><td colspan="2">{onward}</td></tr>' * last


def _player(after: Match) -> int:
    entries = after.games[-1].entries
    resigned = len(entries) > 1 and entries[-2].after.resignation
    return entries[-2 if resigned else -1].player


def _words(line: Line, after: Match | None) -> str:
    if isinstance(line, Resigned):
        return _("Resigns")
    if not isinstance(line, Played):
        words = {Double: _("Double"), Take: _("Take"), Pass: _("Pass"), Beaver: _("Beaver")}
        return words[type(line)]
    if after is None:
        return format_line(line)
    made = after.games[-1].entries[-1]
    illegal = f" ({_('illegal')})" if isinstance(made.action, Illegal) else ""
    return "{}{}: ".format(*line.dice) + _play(made.steps) + illegal


@lru_cache(maxsize=512)
def _go_to(index: int) -> str:
    return sends(GoTo(index))


_play = lru_cache(maxsize=512)(format_play)
