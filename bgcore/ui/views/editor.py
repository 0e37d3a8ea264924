"""The position editor's controls."""

from html import escape
from itertools import combinations_with_replacement

from bgcore.language import _
from bgcore.rules import VARIANTS
from bgcore.rules.dice import FACES
from bgcore.ui import narration
from bgcore.ui.editing import ERASER
from bgcore.ui.modes import Editor
from bgcore.ui.views.markup import button, field, row, segments, select, switch


def form(editor: Editor) -> str:
    values = editor.form
    variant, colours = VARIANTS[values["play"]], {"0": _("White"), "1": _("Black")}

    def choice(name: str, label: str, choices: dict[str, str]) -> str:
        # A value from an imported position may be none of the usual ones.
        return select(
            name,
            label,
            choices | {values[name]: choices.get(values[name], values[name])},
            values[name],
        )

    def number(name: str, label: str) -> str:
        return field(
            label, f'<input type="number" name="{name}" min="0" value="{escape(values[name])}">'
        )

    def flag(name: str, label: str) -> str:
        return switch(name, label, values[name] == "on")

    rolls = {f"{b}{a}": narration.roll((b, a)) for a, b in combinations_with_replacement(FACES, 2)}
    dice = {"": _("Not rolled")} | dict(sorted(rolls.items()))
    if variant.has_acey_deucey:
        dice["choose"] = _("A double to name")
        dice |= {
            f"{die}{die}n": _("{roll}, named").format(roll=narration.roll((die, die)))
            for die in FACES
        }
    match = values["length"] not in ("", "0")
    parts = [
        segments("tool", _("Checker"), colours | {ERASER: _("Remove")}, values["tool"]),
        row(button(_("Empty"), "edit-reset", "empty"), button(_("Set up"), "edit-reset", "start")),
        choice("play", _("Game"), {name: _(shown) for name, shown in narration.RULE_SETS.items()}),
        choice("turn", _("On turn"), colours),
        choice("dice", _("Dice"), dice),
    ]
    if variant.hitting_is_earned:
        parts += [flag("hits0", _("White may hit")), flag("hits1", _("Black may hit"))]
    if variant.has_cube:
        parts.append(
            choice(
                "cube", _("Cube"), {str(2**n): str(2**n) for n in range(7)} | {"off": _("No cube")}
            )
        )
        parts.append(choice("owner", _("Cube owner"), {"": _("Centred")} | colours))
    parts.append(number("length", _("Match to (0 for money)")))
    if match:
        parts += [number("score0", _("White's score")), number("score1", _("Black's score"))]
    if variant.has_cube:
        parts += (
            [flag("crawford", _("Crawford game"))]
            if match
            else [flag("jacoby", _("Jacoby")), flag("beavers", _("Beavers"))]
        )
    return f'<form data-change="edit-form">{"".join(parts)}</form>'
