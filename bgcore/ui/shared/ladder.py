"""The levels as a ladder: each one's emblem and character, and where the player stands."""

from bgcore.analysis.ladder import WINS_TO_CLIMB, Standing
from bgcore.language import N_, _
from bgcore.storage.kinds.ladder import STANDING
from bgcore.storage.kinds.profile import ONLY
from bgcore.ui.app import routes
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import icon, text
from bgcore.ui.app.model import Model
from bgcore.ui.shared.narration import OPPONENTS

_CHARACTERS = {
    "beginner": N_("Knows the rules, and makes big mistakes."),
    "casual": N_("Plays for fun, and picks what looks nice."),
    "intermediate": N_("A steady club player, who slips now and then."),
    "advanced": N_("A tournament player, who gives little away."),
    "expert": N_("Sees the right play at a glance."),
    "world-class": N_("Looks ahead, and hardly ever errs."),
    "deepest": N_("Takes its time, and looks furthest of all."),
}
_EMBLEMS = {
    # A seedling, a cup, an anchor, a tower, an owl, a crown and a diamond.
    "beginner": (
        "#4c8a3f",
        "M23 35v-8c-7 0-10-4-10-10 6 0 9 2 11 6 1-6 5-9 12-9 0 8-4 12-11 12v9h5v2H18v-2z",
    ),
    "casual": (
        "#b06a26",
        "M14 21h18v1h2a4.5 4.5 0 010 9h-3.5l-2.5 3h6v2H13v-2h5q-4-3-4-8zm18 3v3l-.5 2H34a2.5 2.5 "
        "0 000-5zM19 19c-3-4 2-4 0-8 5 4 0 5 0 8zm6 0c-3-4 2-4 0-8 5 4 0 5 0 8z",
    ),
    "intermediate": (
        "#23808a",
        "M22.7 17.8a4 4 0 112.6 0V20H30v2.5h-4.7V34q5-1 6.7-5l-2.5-.5L35 24l1.5 7-2-1q-3 6.5-10.5"
        " 8-7.5-1.5-10.5-8l-2 1 1.5-7 5.5 4.5-2.5.5q1.7 4 6.7 5V22.5H18V20h4.7zM24 12.3a1.7 1.7 0"
        " 100 3.4 1.7 1.7 0 000-3.4z",
    ),
    "advanced": (
        "#3562a8",
        "M15 12h4v3h3v-3h4v3h3v-3h4v7l-3 3 1 11h2v3H15v-3h2l1-11-3-3zm7 21h4v-5a2 2 0 00-4 0z",
    ),
    "expert": (
        "#6f4aa3",
        "M14 11l5 3q5-2 10 0l5-3v15c0 7-4 11-10 11s-10-4-10-11zm5.5 6.5a3.7 3.7 0 10.01 0zm9 "
        "0a3.7 3.7 0 10.01 0zm-9 2.2a1.5 1.5 0 10.01 0zm9 0a1.5 1.5 0 10.01 0zM22 26l2 4 2-4z",
    ),
    "world-class": (
        "#a8323a",
        "M14 30l-3-14 7.5 6L24 11l5.5 11 7.5-6-3 14zm0 2h20v3H14zm10-10l-2 3 2 3 2-3z",
    ),
    "deepest": (
        "#232a3d",
        "M17 14h4l-2.5 6.5H11zm6 0h2l2.7 6.5h-7.4zm4 0h4l6 6.5h-7.5zM11 22h7.5l3.5 14zm9.2 "
        "0h7.6L24 38zm9.3 0H37L26 36z",
    ),
}
_NEWCOMER = Standing()


def standing(model: Model) -> Standing:
    return model.stored(STANDING).get(ONLY, _NEWCOMER)


def name(level: str) -> str:
    return _(OPPONENTS[level])


def character(level: str) -> str:
    return _(_CHARACTERS[level])


def challenge(level: str) -> routes.Follow:
    """Opens the start screen with a match against this level that counts."""
    return routes.Follow({"new": level, "rated": "on"})


def medal(level: str) -> Markup:
    """The emblem's shapes, 48 wide. They need no style sheet, so a picture can hold them too."""
    template = (
        '<circle cx="24" cy="24" r="24" fill="{}"/>'
        '<circle cx="24" cy="24" r="21" fill="none" stroke="#f3d58b" stroke-opacity=".7"/>'
        '<path fill="#fff6e0" fill-rule="evenodd" d="{}"/>'
    )
    return html(template, *_EMBLEMS[level])


def emblem(level: str) -> Markup:
    return html('<svg class="emblem" viewBox="0 0 48 48" aria-hidden="true">{}</svg>', medal(level))


def stars(count: int) -> Markup:
    """The wins against a level, of those that it takes to climb it."""
    label = _("Wins: {count} of {needed}").format(count=count, needed=WINS_TO_CLIMB)
    each = (text("i", icon("star"), "won" if n < count else "") for n in range(WINS_TO_CLIMB))
    return html('<span class="stars" role="img" aria-label="{}">{}</span>', label, joined(each))
