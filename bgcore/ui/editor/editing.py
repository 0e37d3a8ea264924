"""Puts checkers on the board and takes them off."""

import json
from contextlib import suppress

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats.positions.text import format_side
from bgcore.language import _
from bgcore.rules import HAND, OFF, VARIANTS, Game, Phase, Position, Settings
from bgcore.ui.app import routes
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.values import Form, replace
from bgcore.ui.board.areas import BAR_AREA, TRAYS, place_in
from bgcore.ui.editor.state import DRAFT_ID, ERASER, OFFERS, Editing
from bgcore.ui.shared import drafts


def begin(model: Model, game: Game | None) -> Model:
    editor = _editor_at(game or Game.start(Settings()))
    model, draft = checked(model.enter(editor), editor), _last_draft(model)
    if game or draft is None or draft.sides == editor.sides:
        return model
    offer = routes.Follow({"edit": DRAFT_ID})
    return model.notify(Notice(_("Your last position is still here."), _("Show"), offer))


def resume(model: Model) -> Model:
    editor = _last_draft(model) or _editor_at(Game.start(Settings()))
    return checked(model.enter(editor), editor)


def drafted(model: Model) -> Model:
    """After each change, since a position that is not yet valid fits in no address."""
    editor = model.mode
    assert isinstance(editor, Editing)
    return drafts.with_draft(model, DRAFT_ID, editor.form | {"sides": json.dumps(editor.sides)})


def _last_draft(model: Model) -> Editing | None:
    draft, blank = drafts.draft_of(model, DRAFT_ID), _editor_at(Game.start(Settings()))
    with suppress(KeyError, ValueError, TypeError):
        first, second = (tuple(map(int, side)) for side in json.loads(draft["sides"]))
        form = {name: draft.get(name, usual) for name, usual in blank.form.items()}
        if len(first) == len(second) == len(blank.sides[0]) and form["play"] in VARIANTS:
            return Editing((first, second), form)
    return None


def _editor_at(game: Game) -> Editing:
    position = game.position.flipped() if game.turn else game.position
    settings, (value, owner) = game.settings, game.cube
    dice = f"{game.dice[0]}{game.dice[1]}" + ("n" if game.named else "") if game.dice else ""
    stages = {Phase.CHOOSE: "choose", Phase.DOUBLED: "double", Phase.BEAVERED: "beaver"}
    switches = {
        "stake_doubles": settings.stake_doubles,
        "crawford_rule": settings.crawford or not settings.applies("crawford"),
        "jacoby": settings.jacoby,
        "beavers": settings.beavers,
        "backgammons": not settings.turns_off("backgammons"),
        "reroll_opening": settings.reroll_opening,
        "winner_starts": settings.winner_starts,
        "crawford": game.crawford,
        "hits0": position.mover_may_hit and position.variant.hitting_is_earned,
        "hits1": position.opponent_may_hit and position.variant.hitting_is_earned,
    }
    form = {
        "tool": "0",
        "play": settings.variant.name,
        "turn": str(game.turn),
        "dice": stages.get(game.standing, dice),
        "stakes": str(game.stakes),
        "cube_limit": str(settings.cube_limit),
        "cube": str(value) if settings.cube or not settings.applies("cube") else "off",
        "owner": "" if owner is None else str(owner),
        "length": str(settings.length),
        "score0": str(game.score[0]),
        "score1": str(game.score[1]),
        **{name: "on" if on else "off" for name, on in switches.items()},
    }
    return _with_sides(Editing((position.mover, position.opponent), form))


def _with_sides(editor: Editing) -> Editing:
    """With the checkers on the board written into their fields."""
    texts = (format_side(side, hits=False).replace(",", " ") for side in editor.sides)
    return replace(editor, form=editor.form | dict(zip(("side0", "side1"), texts, strict=True)))


def checked(model: Model, editor: Editing) -> Model:
    model = model.with_mode(editor)
    try:
        editor.game()
    except BackgammonError as error:
        return model.refuse(str(error))
    return model.say(_("Tap a point, the bar or a tray to add or remove a checker."))


def change(model: Model, editor: Editing, form: Form) -> Model:
    before, editor = editor.form, replace(editor, form=editor.form | form)
    old, new = (VARIANTS[each["play"]] for each in (before, editor.form))
    untouched = editor.sides == (Position.start(old).mover,) * 2
    bonus = editor.form["dice"] == "choose" or editor.form["dice"].endswith("n")
    if (bonus and not new.has_acey_deucey) or (editor.form["dice"] in OFFERS and not new.has_cube):
        editor = replace(editor, form=editor.form | {"dice": ""})
    if new is not old and (untouched or new.checkers != old.checkers):
        return reset(model, editor, empty=False)
    sides = list(editor.sides)
    for player in (0, 1):
        # Text that is half typed leaves the board as it is.
        with suppress(BackgammonError):
            sides[player] = editor.typed_side(player)
    return checked(model, replace(editor, sides=(sides[0], sides[1])))


def tapped(editor: Editing, area: str, tool: str) -> Editing:
    """Adds a checker of the chosen colour. The eraser, or the other colour, removes one."""
    if not (area.isdigit() or area in (BAR_AREA, *TRAYS)):
        return editor
    sides = [list(side) for side in editor.sides]
    places = [place_in(area, on_top) for on_top in (False, True)]
    present = [
        player for player in (0, 1) if places[player] != OFF and sides[player][places[player]]
    ]
    in_the_way = area.isdigit() and present and present[0] != (tool == "1")
    if tool == ERASER or in_the_way:
        if not present:
            return editor
        player, source, target = present[0], places[present[0]], OFF
    else:
        player = TRAYS[::-1].index(area) if area in TRAYS else int(tool)
        source, target = OFF, places[player]
        if target == HAND and not VARIANTS[editor.form["play"]].starts_in_hand:
            return editor
        if not sides[player][OFF]:
            # With none to spare, one comes out of the hand.
            source = HAND
        if not sides[player][source]:
            raise IllegalActionError("all-placed", _("All checkers are placed. Remove one first."))
    sides[player][source] -= 1
    sides[player][target] += 1
    return _with_sides(replace(editor, sides=(tuple(sides[0]), tuple(sides[1]))))


def reset(model: Model, editor: Editing, empty: bool) -> Model:
    variant = VARIANTS[editor.form["play"]]
    side = (variant.checkers, *[0] * HAND) if empty else Position.start(variant).mover
    form = editor.form | {"hits0": "off", "hits1": "off"}
    return checked(model, _with_sides(Editing((side, side), form, editor.marked)))
