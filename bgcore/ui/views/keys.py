"""Playing without a pointer: the steps as buttons, and the list of keys and commands."""

from html import escape

from bgcore.language import _
from bgcore.rules import Phase
from bgcore.ui.model import Model
from bgcore.ui.reading import step_in_words
from bgcore.ui.session import Session
from bgcore.ui.views.markup import button, text


def steps(model: Model, session: Session) -> str:
    """Every step that may come next. They show only while one of them has the focus."""
    turn = session.turn
    busy = model.frames or model.sheet or model.editor or model.check or model.computer_decides
    if turn is None or busy or session.studying or session.game.phase is not Phase.MOVE:
        return ""
    # Either die may bear off the same checker.
    found = {step_in_words(step): step for step in reversed(turn.next_steps())}
    return "".join(
        button(words, "take-step", f"{step.source} {step.die}")
        for words, step in reversed(found.items())
    )


def sheet() -> str:
    keys = {
        "Tab": _("Goes through the legal steps and the buttons."),
        "Enter": _("Rolls, confirms or goes on."),
        "u": _("Undo"),
        "r": _("Read the position"),
        "h": _("Hint"),
        "p": _("Pause the clock"),
        "← → Home End": _("Steps through a replay."),
        "m": _("Menu"),
        "/": _("Type a command"),
        "Esc": _("Close"),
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
    return f"{_listed(keys)}{text('h3', _('Commands'))}{_listed(commands)}"


def _listed(meanings: dict[str, str]) -> str:
    rows = (
        f'<dt><kbd lang="en">{escape(typed)}</kbd></dt>{text("dd", meaning)}'
        for typed, meaning in meanings.items()
    )
    return f'<dl class="keys">{"".join(rows)}</dl>'
