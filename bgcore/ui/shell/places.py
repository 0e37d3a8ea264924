"""The bar of the four places, and Study, which holds only the ways to other features."""

from bgcore.language import N_, _, pgettext
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, close_button, icon, text
from bgcore.ui.app.match.seats import Awaited
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.scene import NO_TABLE, Scene
from bgcore.ui.shared.menu_parts import card, refusal

_TOOLS = (
    (N_("Open"), N_("Paste a position, or pick a match file."), "open", Open(routes.OpenSource())),
    (N_("Editor"), N_("Set up any position, and analyse it."), "pen", routes.Edit()),
    (
        N_("Transcribe"),
        N_("Type in a match from a real board."),
        "keys",
        routes.Follow({"transcribe": "on"}),
    ),
    (
        N_("Openings"),
        N_("The best first plays and replies."),
        "fork",
        routes.Follow({"openings": "on"}),
    ),
    (
        N_("Collections"),
        N_("The positions that you have kept."),
        "star",
        routes.Follow({"collections": "on"}),
    ),
    (
        N_("Search"),
        N_("Find decisions in your matches, by checkers, score and more."),
        "search",
        routes.Follow({"find": "on"}),
    ),
    (
        N_("Play it out"),
        N_("One position again and again, with a tally."),
        "again",
        routes.Follow({"playout": "on"}),
    ),
    (
        N_("Drills"),
        N_("Pips, shots, take points and match equities, against the clock."),
        "flame",
        routes.Follow({"drills": "on"}),
    ),
    (N_("Rules"), N_("Each game, with pictures."), "book", Open(routes.Rules("standard"))),
)
"""Each has a name, a line, an icon and the message that opens it."""


class StudyTools(Mode):
    def address(self) -> str:
        return "study"


def bar(model: Model) -> Markup:
    """Nothing, unless one of the places is in front. Each is known by the key of its address."""
    places = {
        "home": (_("Play"), "die"),
        "learn": (_("Learn"), "bulb"),
        "study": (pgettext("place", "Study"), "chart"),
        "library": (_("Matches"), "shelf"),
    }
    here = model.mode.address().partition("=")[0]
    if here not in places:
        return EMPTY

    def tab(key: str) -> Markup:
        label, symbol = places[key]
        if key == here:
            return html('<p aria-current="page">{}{}</p>', icon(symbol), text("span", label))
        calls = key == "library" and model.state_of(Awaited).by_a_friend
        name = f"{label}: {_('Your turn')}" if calls else ""
        style = "calls" if calls else ""
        return button(label, routes.Follow({key: "on"}), symbol=symbol, style=style, name=name)

    return joined(map(tab, places))


def scene(model: Model, _mode: StudyTools) -> Scene:
    title = pgettext("place", "Study")
    tools = joined(card(_(name), _(line), opens, icon(face)) for name, line, face, opens in _TOOLS)
    header = text("header", text("h1", title) + close_button())
    screen = text("div", header + refusal(model) + text("div", tools, "cards"), "study")
    return Scene(NO_TABLE, screen=screen, title=title)
