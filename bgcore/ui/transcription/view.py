"""The box, the plays to pick from, and the score sheet."""

from functools import lru_cache

from bgcore.formats import format_play
from bgcore.formats.transcription import Line, Played, Resigned, Transcription, format_line
from bgcore.language import _, spoken
from bgcore.rules import Beaver, Double, Match, Move, Pass, Phase, Take, scoring
from bgcore.rules.cube import against_beavering, against_doubling
from bgcore.rules.dice import FACES
from bgcore.rules.imported import Illegal
from bgcore.storage.kinds.transcriptions import TRANSCRIPTION, versions
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.inputs import Confirm
from bgcore.ui.app.markup import button, form, icon_button, row, sends, table, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.board.art import die_icon
from bgcore.ui.shared import narration
from bgcore.ui.transcription import editing, typed_turn
from bgcore.ui.transcription.state import (
    Die,
    Enter,
    Finish,
    GoTo,
    Heading,
    Pressed,
    Put,
    Reopen,
    Transcribing,
    Typed,
)

_LISTED = 40


def scene(model: Model, mode: Transcribing) -> Scene:
    turn, found = mode.table.session.turn, typed_turn.candidates(mode)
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
        tools=icon_button(_("Names and rules"), "sliders", Open(Heading())),
        actions=row(undo, review),
        moves=_score_sheet(mode),
        panel=_box(mode)
        + _other_version(model, mode)
        + (_plays(mode) if typed_turn.rolled(mode) else _pad(mode)),
        roomy=True,
        aloud=escaped(format_play(chosen.steps)) if chosen else EMPTY,
        flat=True,
        title=_("Transcription"),
    )


def _other_version(model: Model, mode: Transcribing) -> Markup:
    texts = model.stored(TRANSCRIPTION).get(mode.identity)
    found = versions(texts) if texts and len(texts.present) > 1 else []
    if len(found) < 2:
        return EMPTY
    sentence = _("Other turns were typed in another tab or on another device. Both are kept.")
    other = next(each for each in found if each.text != mode.version)
    switch = button(_("Show the other"), Reopen(mode.identity, other.time))
    return html('<p class="blurb">{} {}</p>', sentence, switch)


def _box(mode: Transcribing) -> Markup:
    hint = format_line(mode.line) if mode.line else _("31, or 31: 8/5 6/5")
    template = (
        '<input type="text" id="turn" name="turn" value="{}" aria-label="{}" placeholder="{}" '
        'autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go">'
    )
    typed = mode.ahead[-1] if mode.ahead else mode.typed
    box = html(template, typed, _("Turn"), hint)
    tools = icon_button(_("Insert a turn before"), "plus", Pressed("Insert"))
    tools += icon_button(_("Delete this turn"), "bin", Pressed("Delete"))
    # web/js/transcription writes this into the box, which is otherwise left to the typist.
    state = html('id="entry" data-revision="{}" data-text="{}"', mode.revision, typed)
    return form(box, tools if mode.line else EMPTY, change=Typed({}), submit=Enter({}), rest=state)


def _plays(mode: Transcribing) -> Markup:
    found = typed_turn.candidates(mode)
    turn = mode.table.session.turn
    marked = None if turn and turn.steps else mode.chosen
    first = max(mode.chosen + 1 - _LISTED, 0)
    buttons = [
        button(
            format_play(play.steps) or _("No play"),
            Put(format_line(typed_turn.line_for(mode, Move.of(play.steps)))),
            style="chosen" if index == marked else "",
        )
        for index, play in enumerate(found[first : first + _LISTED], first)
    ]
    if line := editing.as_played(mode):
        buttons.append(button(_("Record as played"), Put(format_line(line)), symbol="flag"))
    return text("div", joined(buttons), "picks")


def _pad(mode: Transcribing) -> Markup:
    """All that can be typed can be tapped."""
    game = mode.before.game
    if mode.before.winner is not None:
        return EMPTY
    if game.phase in (Phase.DOUBLED, Phase.BEAVERED):
        words = {"pass": _("Pass"), "take": _("Take")}
        if game.phase is Phase.DOUBLED and against_beavering(game) is None:
            words["beaver"] = _("Beaver")
        return row(*(button(label, Put(word)) for word, label in words.items()))
    starting = game.phase in (Phase.OPENING, Phase.OVER)
    due = mode.before.next_game().game if game.result else game
    owner = int(len(mode.typed) == 1) if due.throws_for_start else due.turn
    dice = (
        button(_("Die {face}").format(face=face), Die(face), face=die_icon(face, owner))
        for face in FACES
    )
    double = button(_("Double"), Put("double")) if against_doubling(game) is None else EMPTY
    help_text = text(
        "p", _("↑ ↓ go through the turns, and through a roll's plays."), "blurb keys-only"
    )
    others = EMPTY if starting else _resignations(mode)
    return html('<div class="pad">{}</div>{}{}{}', joined(dice), row(double), others, help_text)


def _resignations(mode: Transcribing) -> Markup:
    game, names = mode.before.game, mode.table.session.names
    paid = scoring.LEVELS[: scoring.level_paid(game.settings, scoring.BACKGAMMON)]
    levels = (None,) if game.settings.variant.pays_by_checker else paid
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
    return html("<details><summary>{}</summary>{}</details>", _("Resignation"), joined(rows))


def _score_sheet(mode: Transcribing) -> Markup:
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
) -> Markup:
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
            heads = text("td", "") + joined(text("th", name) for name in names)
            parts.append(table(heads, _rows(sheet, indexes, cursor, inserting), "moves", title))
        else:
            parts.append(button(title, GoTo(indexes[0]), style="link"))
    return text("div", joined(parts))


def _rows(sheet: Transcription, indexes: list[int], cursor: int, inserting: bool) -> Markup:
    rows: list[list[Markup]] = []
    player = 1
    for index in indexes:
        line, fits = sheet.lines[index], index < sheet.fitting
        after = sheet.matches[index + 1] if fits else None
        player = _player(after) if after else 1 - player
        style = "" if fits else "misfit" if index == sheet.fitting else "unchecked"
        if not rows or any(rows[-1][player:]):
            rows.append([EMPTY, EMPTY])
        rows[-1][player] = html(
            '<button type="button" tabindex="-1" class="{}{}" {}{}>{}{}</button>',
            style,
            " gap" if inserting else "",
            _go_to(index),
            " aria-current=true" if index == cursor else "",
            "⚠ " if index == sheet.fitting else "",
            _words(line, after),
        )
    body = joined(
        html("<tr><th>{}</th><td>{}</td><td>{}</td></tr>", number, first, second)
        for number, (first, second) in enumerate(rows, 1)
    )
    end = button(_("Next turn"), GoTo(len(sheet.lines)))
    current = Markup(end.replace("<button", "<button aria-current=true"))
    last = indexes[-1] == len(sheet.lines) - 1 and not sheet.misfit and sheet.match.winner is None
    onward = current if cursor == len(sheet.lines) else end
    return body + (html('<tr><td></td><td colspan="2">{}</td></tr>', onward) if last else EMPTY)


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
def _go_to(index: int) -> Markup:
    return sends(GoTo(index))


_play = lru_cache(maxsize=512)(format_play)
