"""What a mode wants on the screen. shell/page.py draws it."""

from typing import NamedTuple

from bgcore.rules import Game, Settings
from bgcore.rules.hops import Hop
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.values import Value


class Status(NamedTuple):
    text: str = ""
    tone: str = "plain"
    """plain, refused, or long"""


class Table(NamedTuple):
    """A match on the board, with the input that is not yet a step."""

    session: Session
    picked: int | None = None
    """The place of the checker that is picked up."""
    swapped: bool = False
    """The lower die is on the left."""
    first_die: int | None = None
    """Half of a manual roll."""


NO_TABLE = Table(Session.at(Game.start(Settings())))
"""What lies behind a screen that shows no board."""


class Sheet(NamedTuple):
    """A dialog's content. The title is text, and the rest markup."""

    name: str
    title: str
    body: Markup
    footer: Markup = EMPTY
    plain: bool = False
    """Nothing in it may take the focus, so it must itself, or no key could scroll it."""


class Spot(NamedTuple):
    """A place to mark, in one player's numbers."""

    player: int
    place: int


class Scene(NamedTuple):
    """Each text is the markup of one part of web/index.html."""

    table: Table
    viewer: int | None = None
    """The player whose numbers the points bear, if not the one on turn."""
    live: bool = False
    """A person may roll or move now."""
    trace: bool = False
    """The last play is marked."""
    arrows: tuple[Hop, ...] = ()
    spots: tuple[Spot, ...] = ()
    hides_pips: bool = False
    """The pip counts would give an answer away, so they are neither shown nor read out."""
    tools: Markup = EMPTY
    """Buttons beside the menu's."""
    clocks: tuple[Markup, Markup] = (EMPTY, EMPTY)
    actions: Markup = EMPTY
    result: Markup = EMPTY
    moves: Markup = EMPTY
    panel: Markup = EMPTY
    roomy: bool = False
    """The panel gets more of the screen."""
    flat: bool = False
    """The board lies down even on a narrow screen."""
    aloud: Markup = EMPTY
    """The gist of the panel, which a screen reader speaks whenever it changes."""
    sheet: Sheet | None = None
    """Shown like a dialog, for as long as none is open."""
    screen: Markup = EMPTY
    """Takes the whole window, in place of the board and all beside it."""
    status: Status | None = None
    """The status of an earlier moment, shown while the screen is catching up."""
    phase: str = ""
    """For scripts, where it is not the game's own."""
    title: str = ""
    """Leads the window's title."""
    company: Value | None = None
    """Another feature's value, which adds to the scene like an aside, but for the whole match."""
