"""The list of keys and commands."""

from bgcore.language import _
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import text


def sheet() -> Markup:
    keys = {
        "Tab": _("Goes through the legal steps and the buttons."),
        "Enter": _("Rolls, confirms or goes on."),
        "u": _("Undo"),
        "r": _("Read the position"),
        "h": _("Hint"),
        "p": _("Pause the clock"),
        "m": _("Menu"),
        "/": _("Type a command"),
        "Esc": _("Close"),
    }
    at_the_desk = {
        "← → Home End": _("Steps through a replay."),
        "PgUp PgDn": _("Previous or next game"),
        "p n": _("Previous or next error"),
        "↑ ↓": _("Picks a choice."),
        "f": _("Follows that choice."),
        "o": _("Roll out"),
        "c": _("Cube"),
        "1–6": _("The tabs"),
    }
    commands = {
        "13/8 bar/22 6/off": _("Makes a play and confirms it."),
        "roll": _("Rolls. With manual dice, add the two numbers."),
        "double, take, pass, beaver": _("Offers a double, or answers one."),
        "choose 5": _("Names the double after an acey-deucey."),
        "resign 2, accept, reject": _("Offers to resign, or answers that."),
        "undo, read, hint, pause": _("The same as their keys."),
        "next, review": _("Starts the next game, or reviews the match."),
    }
    more = {_("In a review"): at_the_desk, _("Commands"): commands}
    return _listed(keys) + joined(text("h3", title) + _listed(each) for title, each in more.items())


def _listed(meanings: dict[str, str]) -> Markup:
    rows = (
        html('<dt><kbd lang="en">{}</kbd></dt><dd>{}</dd>', typed, meaning)
        for typed, meaning in meanings.items()
    )
    return text("dl", joined(rows), "keys")
