"""The whole page, as the parts that web/index.html has room for."""

from typing import NamedTuple

from bgcore.formats import format_position
from bgcore.language import _, spoken
from bgcore.rules import Phase
from bgcore.ui.app.html import EMPTY, Markup, escaped, html
from bgcore.ui.app.markup import button, close_button, icon_button, text
from bgcore.ui.app.match.seats import Awaited
from bgcore.ui.app.messages import Dismiss, Open
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.preferences import PACES
from bgcore.ui.app.scene import Scene, Sheet, Status
from bgcore.ui.board import art, buttons, picture, pieces, scores
from bgcore.ui.board.checkers import Sprite, Stacks, lay_out, restacked
from bgcore.ui.board.geometry import Geometry
from bgcore.ui.shell import places
from bgcore.ui.shell.features import feature
from bgcore.ui.shell.messages import Menu

_PHASES = {
    Phase.OPENING: "roll",
    Phase.DOUBLED: "cube",
    Phase.BEAVERED: "cube",
    Phase.RESIGNED: "resign",
}
_UNDER_A_SHEET = ("table", "scores", "actions", "prompt", "moves", "coach")
_GLIDE = 220

Attributes = dict[tuple[str, str], str | None]


class Page(NamedTuple):
    html: dict[str, Markup]
    """Markup by element id."""
    svg: dict[str, Markup]
    attributes: Attributes
    """By element id and name. None removes the attribute."""
    sprites: dict[int, Sprite]
    stacks: tuple[Stacks, Stacks]
    status: Status
    glide: int
    """The milliseconds that a checker takes to move."""
    lifted: int | None
    """The checker that a drag carries."""


BLANK = Page({}, {}, {}, {}, ((), ()), Status(), 0, None)


def view(model: Model, previous: Page = BLANK) -> Page:
    """`previous` tells which checker lay where, so that the same ones move on."""
    preferences, device, dialog, aside = model.preferences, model.device, model.dialog, model.aside
    scene = feature(model.mode.feature).scene(model, model.mode)
    for extra in filter(None, (aside, scene.company)):
        scene = feature(extra.feature).beside(model, extra, scene)
    sheet = feature(dialog.feature).sheet(model, dialog) if dialog else scene.sheet
    session, picked = scene.table.session, scene.table.picked
    game, bottom, sides = session.game, session.bottom, session.sides
    home_left = (session.log.table or preferences.home) == "left"
    geometry = Geometry.fitting(device.aspect, device.upright and not scene.flat, home_left)
    stacks = restacked(previous.stacks[0], 0, sides[0]), restacked(previous.stacks[1], 1, sides[1])
    layout = lay_out(geometry, stacks, sides, bottom)
    status = scene.status if scene.status and model.status.tone == "plain" else model.status
    viewer = game.turn if scene.viewer is None else scene.viewer
    close = close_button() if len(model.modes) > 1 and not (scene.screen or scene.sheet) else EMPTY
    menu = icon_button(_("Menu"), "menu", Open(Menu()))
    title = f"● {_('Your turn')}" if model.state_of(Awaited).by_a_friend else scene.title

    def player(index: int) -> Markup:
        show_pips = preferences.show_pips and not scene.hides_pips
        return scores.player(session, index, show_pips, scene.clocks[index])

    template = "<fieldset{}>{}</fieldset>"
    return Page(
        html={
            "title": escaped(" · ".join(filter(None, (title, _("Backgammon"))))),
            "heading": scores.title(session) + scene.tools + close + menu,
            "player-top": player(1 - bottom),
            "player-bottom": player(bottom),
            "actions": html(template, " disabled" if scene.status else "", scene.actions),
            "result": scene.result,
            "moves": scene.moves,
            "coach": scene.panel,
            "aloud": scene.aloud,
            "steps": buttons.steps(session) if scene.live and not sheet else EMPTY,
            "screen": scene.screen,
            "places": places.bar(model) if scene.screen else EMPTY,
            "sheet": _sheet(sheet, bool(model.depth), status) if sheet else EMPTY,
            "notice": _notice(model.notice) if model.notice else EMPTY,
        },
        svg={
            "felt-layer": art.empty_board(geometry),
            "number-layer": art.numbers(geometry, viewer == bottom),
            "area-layer": art.areas(geometry),
            "count-layer": layout.counts,
            "mark-layer": pieces.marks(scene, geometry),
            "arrow-layer": picture.arrows(geometry, sides, bottom, game.turn, scene.arrows),
            "cube-layer": pieces.cube(session, geometry),
            "dice-layer": pieces.dice(scene, geometry),
        },
        attributes={
            ("board", "viewBox"): geometry.view_box,
            ("backdrop", "viewBox"): geometry.view_box,
            ("status", "data-tone"): status.tone,
            **_for_scripts(model, scene),
            **_labels(),
            **_layout(model, scene, sheet),
        },
        sprites=layout.sprites,
        stacks=stacks,
        status=status,
        glide=round(_GLIDE * PACES[preferences.pace]) if preferences.motion else 0,
        lifted=None if picked is None else stacks[game.turn][picked][-1],
    )


def _for_scripts(model: Model, scene: Scene) -> Attributes:
    """Scripts see the match's real state, even while the screen is catching up."""
    game = model.mode.focus() or scene.table.session.game
    return {
        ("board", "data-position"): format_position(game),
        ("board", "data-phase"): scene.phase or _PHASES.get(game.phase, game.phase.value),
        ("board", "data-busy"): "" if scene.status else None,
    }


def _labels() -> Attributes:
    return {
        ("root", "lang"): spoken(),
        ("board", "aria-label"): _("Backgammon board"),
        ("table", "aria-label"): _("Board"),
        ("steps", "aria-label"): _("Legal steps"),
        ("moves", "aria-label"): _("Moves"),
        ("places", "aria-label"): _("Main screens"),
        ("coach", "aria-label"): _("Coach"),
        ("command", "aria-label"): _("Command"),
        ("command", "placeholder"): _("Type a play, like 8/5 6/5"),
    }


def _layout(model: Model, scene: Scene, sheet: Sheet | None) -> Attributes:
    preferences = model.preferences
    panel = "long" if scene.roomy else "short"
    return {
        ("root", "data-board"): preferences.board,
        ("root", "data-theme"): preferences.theme,
        ("root", "data-pace"): preferences.pace,
        ("root", "data-motion"): None if preferences.motion else "off",
        ("root", "data-mode"): type(model.mode).__name__,
        ("root", "data-sheet"): sheet.name if sheet else None,
        ("root", "data-screen"): "" if scene.screen else None,
        ("screen", "data-depth"): str(len(model.modes)),
        ("root", "data-dice"): "manual"
        if scene.table.session.manual_dice and scene.trace
        else None,
        ("root", "data-coach"): panel if scene.panel else None,
        ("scrim", "hidden"): None if model.dialogs else "",
        **{(part, "inert"): "" if sheet else None for part in ("screen", "places")},
        **{(part, "inert"): "" if sheet or scene.screen else None for part in _UNDER_A_SHEET},
    }


def _sheet(sheet: Sheet, closes: bool, status: Status) -> Markup:
    close = close_button() if closes else EMPTY
    # The status line lies underneath, and is what a screen reader hears.
    refusal = html('<p class="refusal" data-text="{}" aria-hidden="true"></p>', status.text)
    scrolls = html(' tabindex="{}"', 0 if sheet.plain else -1)
    template = (
        '<header><h2 id="sheet-title">{}</h2>{}</header><div class="body" id="sheet-{}"{}>{}</div>'
    )
    return (
        html(template, sheet.title, close, sheet.name, scrolls, sheet.body)
        + (refusal if status.tone == "refused" else EMPTY)
        + (text("footer", sheet.footer) if sheet.footer else EMPTY)
    )


def _notice(news: Notice) -> Markup:
    if news.passing:
        return text("p", news.text, "passing")
    body = text("p", news.text)
    if news.button and news.message:
        body += button(news.button, news.message, style="primary")
    return text("div", body + icon_button(_("Dismiss"), "close", Dismiss()))
