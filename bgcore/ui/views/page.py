"""The whole page, as the parts that web/index.html has room for."""

from html import escape
from typing import NamedTuple

from bgcore.formats import format_position
from bgcore.language import _, spoken
from bgcore.rules import Match, Phase
from bgcore.ui import editing
from bgcore.ui.model import Model, Status
from bgcore.ui.preferences import PACES
from bgcore.ui.session import Session
from bgcore.ui.setup import settings_of
from bgcore.ui.views import art, board, coach, keys, moves, panel, picture, sheets, splash
from bgcore.ui.views.checkers import Sprite, Stacks, boxed, lay_out, restacked
from bgcore.ui.views.geometry import Geometry

_PHASES = {
    Phase.OPENING: "roll",
    Phase.DOUBLED: "cube",
    Phase.BEAVERED: "cube",
    Phase.RESIGNED: "resign",
}
_GLIDE = 220


class Page(NamedTuple):
    html: dict[str, str]
    """Markup by element id."""
    svg: dict[str, str]
    attributes: dict[tuple[str, str], str | None]
    """By element id and name. None removes the attribute."""
    sprites: dict[int, Sprite]
    stacks: tuple[Stacks, Stacks]
    status: Status
    glide: int
    """The milliseconds that a checker takes to move."""
    lifted: int | None
    """The checker that a drag carries."""


BLANK = Page({}, {}, {}, {}, (boxed(0), boxed(1)), Status(), 0, None)


def view(model: Model, previous: Page = BLANK) -> Page:
    """`previous` tells which checker lay where, so that the same ones move on."""
    preferences = model.preferences
    session = (model.sheet != "start" and model.shown) or _preview(model)
    if model.editor:
        session = editing.shown(model.editor)
    whole = model.session.match if model.session and session.studying else session.match
    hops = coach.arrows_shown(model) if model.sheet != "start" else ()
    game, bottom = session.game, session.bottom
    geometry = Geometry.fitting(
        model.aspect, model.upright, (session.log.table or preferences.home) == "left"
    )
    sides = session.sides
    stacks = restacked(previous.stacks[0], sides[0]), restacked(previous.stacks[1], sides[1])
    layout = lay_out(geometry, stacks, sides, bottom)
    status = model.frames[0].status if model.frames else model.status
    # Scripts are told where the match is, even while the screen is catching up.
    actual = game if model.editor else model.focus or game
    thinking = model.computer_decides or (model.check and not model.check.judgement)
    advice = coach.coach(model) if model.sheet != "start" else ""
    phase = _PHASES.get(actual.phase, actual.phase.value)
    covered = "" if model.sheet else None
    return Page(
        html={
            "title": escape(splash.texts()["title"]),
            "heading": panel.heading(model, session),
            "player-top": panel.player(model, session, 1 - bottom),
            "player-bottom": panel.player(model, session, bottom),
            "actions": panel.actions(model, session),
            "result": "" if model.exercise else panel.result(session),
            "moves": moves.one_game(model, whole, len(session.match.games) - 1),
            "coach": advice,
            "aloud": coach.aloud(model),
            "steps": keys.steps(model, session),
            "sheet": sheets.sheet(model),
            "notice": panel.notice(model.notice),
        },
        svg={
            "felt-layer": art.empty_board(geometry),
            "number-layer": art.numbers(geometry, bool(model.editor) or session.viewer == bottom),
            "area-layer": art.areas(geometry),
            "count-layer": layout.counts,
            "mark-layer": board.marks(model, session, geometry),
            "arrow-layer": picture.arrows(geometry, sides, bottom, game.turn, hops),
            "cube-layer": board.cube(session, geometry),
            "dice-layer": board.dice(model, session, geometry),
        },
        attributes={
            ("board", "viewBox"): geometry.view_box,
            ("backdrop", "viewBox"): geometry.view_box,
            ("board", "aria-label"): _("Backgammon board"),
            ("board", "data-position"): format_position(actual),
            ("board", "data-phase"): "thinking" if thinking else phase,
            ("board", "data-busy"): "" if model.frames else None,
            ("table", "aria-label"): _("Board"),
            ("steps", "aria-label"): _("Legal steps"),
            ("moves", "aria-label"): _("Moves"),
            ("coach", "aria-label"): _("Coach"),
            ("status", "data-tone"): status.tone,
            ("command", "aria-label"): _("Command"),
            ("command", "placeholder"): _("Type a play, like 8/5 6/5"),
            ("root", "lang"): spoken(),
            ("root", "data-board"): preferences.board,
            ("root", "data-theme"): preferences.theme,
            ("root", "data-pace"): preferences.pace,
            ("root", "data-sheet"): model.sheet.partition("/")[0] or None,
            ("root", "data-dice"): "manual"
            if session.manual_dice and not (model.editor or session.studying)
            else None,
            ("root", "data-coach"): ("long" if model.consult or model.editor else "short")
            if advice
            else None,
            **{
                (part, "inert"): covered
                for part in ("table", "scores", "actions", "prompt", "moves", "coach")
            },
        },
        sprites=layout.sprites,
        stacks=stacks,
        status=status,
        glide=round(_GLIDE * PACES[preferences.pace]),
        lifted=None if model.selected is None else stacks[game.turn][model.selected][-1],
    )


def _preview(model: Model) -> Session:
    """Behind the start screen, the board is set up for the game being chosen."""
    return Session("", Match(settings_of(model.form), (_("White"), _("Black"))).next_game())
