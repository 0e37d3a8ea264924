"""The position editor. It writes position text, so that one reader checks every position."""

from dataclasses import replace

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats import format_position, parse_position
from bgcore.language import _
from bgcore.rules import HAND, OFF, VARIANTS, Game, Match, Phase, Position, Settings
from bgcore.rules.match import GameLog
from bgcore.rules.position import CHECKERS, Side
from bgcore.ui import flow, hints, study
from bgcore.ui.model import Handler, Model
from bgcore.ui.modes import Editor
from bgcore.ui.moving import BAR_AREA, TRAYS, place_in
from bgcore.ui.session import HUMAN, UNSAVED, Session
from bgcore.ui.setup import Form, parse_form, session_at

_EMPTY: Side = (CHECKERS, *[0] * HAND)
ERASER = "erase"


def begin(model: Model, _value: str) -> Model:
    game = model.focus or Game.start(Settings())
    position = game.position.flipped() if game.turn else game.position
    settings, (value, owner) = game.settings, game.cube
    dice = f"{game.dice[0]}{game.dice[1]}" + "n" * game.named if game.dice else ""
    switches = {
        "jacoby": settings.jacoby,
        "beavers": settings.beavers,
        "crawford": game.crawford,
        "hits0": position.mover_may_hit and position.variant.hitting_is_earned,
        "hits1": position.opponent_may_hit and position.variant.hitting_is_earned,
    }
    form = {
        "tool": "0",
        "play": settings.variant.name,
        "turn": str(game.turn),
        "dice": "choose" if game.phase is Phase.CHOOSE else dice,
        "cube": str(value) if settings.cube or not settings.applies("cube") else "off",
        "owner": "" if owner is None else str(owner),
        "length": str(settings.length),
        "score0": str(game.score[0]),
        "score1": str(game.score[1]),
        **{name: "on" if on else "off" for name, on in switches.items()},
    }
    editor = Editor((position.mover, position.opponent), form)
    return _checked(
        replace(model, sheet="", frames=(), consult=None, check=None, selected=None), editor
    )


def _position(editor: Editor) -> Position:
    """Unchecked, since it passes through impossible states while it is edited."""
    form = editor.form
    position = Position(
        VARIANTS[form["play"]], *editor.sides, form["hits0"] == "on", form["hits1"] == "on"
    )
    return position.flipped() if form["turn"] == "1" else position


def edited_game(editor: Editor) -> Game:
    """Raises a BackgammonError that says what is wrong with the position."""
    form, position = editor.form, _position(editor)
    turn = int(form["turn"])
    fields: Form = {"length": form["length"] or "0"}
    if fields["length"] != "0":
        fields["score"] = "-".join(form[f"score{player}"] or "0" for player in (turn, 1 - turn))
        fields["crawford"] = (
            "game" if form["crawford"] == "on" and position.variant.has_cube else "on"
        )
    if position.variant.has_cube:
        fields |= {name: form[name] for name in ("cube", "jacoby", "beavers")}
        if form["owner"] and form["cube"] != "off":
            fields["owner"] = "mover" if form["owner"] == form["turn"] else "opponent"
    parts = [format_position(position), form["dice"], *map("=".join, fields.items())]
    return parse_position(":".join(parts), turn)


def shown(editor: Editor) -> Session:
    try:
        game = edited_game(editor)
    except BackgammonError:
        game = None
    if game is None or game.result:
        position = _position(editor)
        game = Game(Settings(position.variant), position, Phase.ROLL, int(editor.form["turn"]))
    match = Match(game.settings, (_("White"), _("Black")), (GameLog(game),))
    return Session(UNSAVED, match, manual_dice=True).with_match(match)


def _checked(model: Model, editor: Editor) -> Model:
    model = replace(model, editor=editor)
    try:
        edited_game(editor)
    except BackgammonError as error:
        return model.refusing(str(error))
    return model.saying(_("Tap a point, the bar or a tray to add or remove a checker."))


def change(model: Model, fields: str) -> Model:
    editor = model.editor
    return (
        _checked(model, editor._replace(form=editor.form | parse_form(fields))) if editor else model
    )


def tap(model: Model, area: str) -> Model:
    """Adds a checker of the chosen colour. The eraser, or the other colour, removes one."""
    editor = model.editor
    if editor is None or not (area.isdigit() or area in (BAR_AREA, *TRAYS)):
        return model
    sides = [list(side) for side in editor.sides]
    places = [place_in(area, on_top) for on_top in (False, True)]
    present = [
        player for player in (0, 1) if places[player] != OFF and sides[player][places[player]]
    ]
    tool = editor.form["tool"]
    in_the_way = area.isdigit() and present and present[0] != (tool == "1")
    if tool == ERASER or in_the_way:
        if not present:
            return model
        player, source, target = present[0], places[present[0]], OFF
    else:
        player = TRAYS[::-1].index(area) if area in TRAYS else int(tool)
        source, target = OFF, places[player]
        if target == HAND and not VARIANTS[editor.form["play"]].starts_in_hand:
            return model
        if not sides[player][OFF]:
            # With none to spare, one comes out of the hand.
            source = HAND
        if not sides[player][source]:
            raise IllegalActionError("all-placed", _("All fifteen are placed. Remove one first."))
    sides[player][source] -= 1
    sides[player][target] += 1
    return _checked(model, editor._replace(sides=(tuple(sides[0]), tuple(sides[1]))))


def reset(model: Model, to: str) -> Model:
    editor = model.editor
    if editor is None:
        return model
    side = Position.start(VARIANTS[editor.form["play"]]).mover if to == "start" else _EMPTY
    return _checked(model, Editor((side, side), editor.form | {"hits0": "off", "hits1": "off"}))


def analyse(model: Model, game: Game) -> Model:
    """Opens a position with a hint on it. A move then goes on from there."""
    session = session_at(game, {"opponent": HUMAN}, model.secret())
    return hints.open_on(study.begin(model, session))


def finish(model: Model, _value: str) -> Model:
    return analyse(model, edited_game(model.editor)) if model.editor else model


def play_from_here(model: Model, opponent: str) -> Model:
    game = edited_game(model.editor) if model.editor else model.focus
    if game is None or game.result:
        raise IllegalActionError("game-over", _("The game is over."))
    form = {"opponent": opponent, "white": model.form.get("white", "")}
    return flow.open_session(model, session_at(game, form, model.secret()))


def cancel(model: Model, _value: str) -> Model:
    return replace(model, editor=None, asked=None, sheet="" if model.session else "start").saying(
        ""
    )


HANDLERS: dict[str, Handler] = {
    "edit": begin,
    "edit-form": change,
    "edit-reset": reset,
    "edit-done": finish,
    "edit-cancel": cancel,
    "play-from": play_from_here,
}
