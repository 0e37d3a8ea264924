"""The position editor's controls."""

from itertools import combinations_with_replacement

from bgcore.language import _
from bgcore.rules import VARIANTS, Game, Phase, Settings
from bgcore.rules.dice import FACES
from bgcore.ui.app.html import Markup, html
from bgcore.ui.app.markup import (
    button,
    field,
    form,
    icon_button,
    number_box,
    row,
    segments,
    select,
    switch,
    text,
)
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.routes import Follow, PlayFrom, Share
from bgcore.ui.app.scene import Scene, Spot, Table
from bgcore.ui.board.areas import place_in
from bgcore.ui.editor.keys import area_of
from bgcore.ui.editor.messages import Analyse, Change, OpenIfValid, PlayItOut, Reset
from bgcore.ui.editor.state import ERASER, Editing
from bgcore.ui.shared import narration


def scene(_model: Model, editor: Editing) -> Scene:
    game = editor.focus()
    if game is None or game.result:
        position = editor.position()
        game = Game(Settings(position.variant), position, Phase.ROLL, int(editor.form["turn"]))
    actions = row(
        button(_("Analyse"), Analyse()),
        button(_("Play it out"), PlayItOut()),
        button(_("Play"), OpenIfValid(PlayFrom()), style="primary"),
    )
    return Scene(
        Table(Session.at(game)),
        viewer=0,
        spots=_marks(editor),
        tools=icon_button(_("Share"), "copy", OpenIfValid(Share())),
        actions=actions,
        panel=_form(editor),
        roomy=True,
        flat=True,
    )


def _marks(editor: Editing) -> tuple[Spot, ...]:
    if editor.marked is None:
        return ()
    spots = [Spot(p, place_in(area_of(editor.marked), bool(p))) for p in (0, 1)]
    held = [spot for spot in spots if editor.sides[spot.player][spot.place]]
    return tuple(held or spots[:1])


def _form(editor: Editing) -> Markup:
    values = editor.form
    variant, colours = VARIANTS[values["play"]], {"0": _("White"), "1": _("Black")}

    def choice(name: str, label: str, choices: dict[str, str]) -> Markup:
        # A value from an imported position may be none of the usual ones.
        return select(
            name,
            label,
            choices | {values[name]: choices.get(values[name], values[name])},
            values[name],
        )

    def number(name: str, label: str) -> Markup:
        return field(label, number_box(name, values[name], whole=True))

    def checkers(player: int) -> Markup:
        typed = values[f"side{player}"]
        plain = html('autocomplete="off" autocapitalize="off" spellcheck="false"')
        box = html('<input type="text" name="side{}" value="{}" {}>', player, typed, plain)
        return field(colours[str(player)], box)

    def flag(name: str, label: str) -> Markup:
        return switch(name, label, values[name] == "on")

    rolls = {f"{b}{a}": narration.roll((b, a)) for a, b in combinations_with_replacement(FACES, 2)}
    dice = {"": _("Not rolled")}
    if variant.has_cube:
        dice |= {"double": _("Double on offer"), "beaver": _("Beaver on offer")}
    dice |= dict(sorted(rolls.items()))
    if variant.has_acey_deucey:
        dice["choose"] = _("A double to name")
        dice |= {
            f"{die}{die}n": _("{roll}, named").format(roll=narration.roll((die, die)))
            for die in FACES
        }
    match = values["length"] not in ("", "0")
    parts = [
        segments("tool", _("Checker"), colours | {ERASER: _("Remove")}, values["tool"]),
        row(
            button(_("Empty"), Reset(empty=True)),
            button(_("Set up"), Reset(empty=False)),
            button(_("Transcribe"), Follow({"transcribe": "on"})),
        ),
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
    if not variant.pays_by_checker:
        parts.append(flag("backgammons", _("Backgammons")))
    keys = _("Or by keys on the board: ← → choose a point, ↑ adds, ↓ removes, W and B pick a side.")
    parts += [checkers(0), checkers(1), text("p", keys, "blurb")]
    return form(*parts, rest=html('id="editor"'), change=Change({}))
