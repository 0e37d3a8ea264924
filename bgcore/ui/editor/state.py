"""A position that is being edited. It is written as position text, so one reader checks all."""

import re
from typing import ClassVar

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import format_position, parse_position
from bgcore.formats.positions.text import parse_side
from bgcore.language import _
from bgcore.rules import VARIANTS, Game, Position
from bgcore.rules.position import Side, side_of
from bgcore.rules.settings import LIMITS
from bgcore.ui.app.addresses import format_form, position_form
from bgcore.ui.app.model import Mode
from bgcore.ui.app.values import Form

ERASER = "erase"
DRAFT_ID = "editor"
"""Also stands in the address, for a position that cannot be written as text yet."""
OFFERS = ("double", "beaver")
"""They stand in the place of the dice."""


class Editing(Mode):
    repeats: ClassVar[bool] = True
    sides: tuple[Side, Side]
    form: Form
    """`side0` and `side1` are the sides as text, which while it is typed may be none."""
    marked: int | None = None
    """The place that the keys work on, in White's numbers."""

    def position(self) -> Position:
        """Unchecked, since it passes through impossible states while it is edited."""
        form = self.form
        position = Position(
            VARIANTS[form["play"]], *self.sides, form["hits0"] == "on", form["hits1"] == "on"
        )
        return position.flipped() if form["turn"] == "1" else position

    def typed_side(self, player: int) -> Side:
        """Raises a BackgammonError."""
        text = re.sub(r"\s*([x×])\s*", r"\1", self.form[f"side{player}"].lower())
        counts, _hits = parse_side(",".join(text.split()))
        return side_of(counts, VARIANTS[self.form["play"]].checkers)

    def game(self) -> Game:
        """Raises a BackgammonError that says what is wrong with the position."""
        form, position = self.form, self.position()
        for player in (0, 1):
            self.typed_side(player)
        rules = ("stakes", "stake_doubles", "backgammons", "reroll_opening", "winner_starts")
        fields = _score(form) | {name: form[name] for name in rules}
        if not position.variant.has_acey_deucey:
            del fields["stakes"]
        if position.variant.has_cube:
            fields |= _cube(form, fields)
        dice = "" if form["dice"] in OFFERS else form["dice"]
        parts = [format_position(position), dice, *map("=".join, fields.items())]
        return parse_position(":".join(parts), int(form["turn"]))

    def focus(self) -> Game | None:
        try:
            return self.game()
        except BackgammonError:
            return None

    def address(self) -> str:
        game = self.focus()
        return format_form(position_form(game, 0, "edit") if game else {"edit": DRAFT_ID})


def _score(form: Form) -> Form:
    length = _whole(form["length"], LIMITS["length"])
    if length is None:
        sentence = _("The match length is a whole number, up to {limit}.")
        raise FormatError("bad-length", sentence, limit=LIMITS["length"])
    if not length:
        return {"length": "0"}
    score = [_whole(form[f"score{player}"], length - 1) for player in (0, 1)]
    if None in score:
        sentence = _("In a match to {length}, a score is a whole number from 0 to {most}.")
        raise FormatError("bad-score", sentence, length=length, most=length - 1)
    own_first = score[::-1] if form["turn"] == "1" else score
    return {"length": str(length), "score": "-".join(map(str, own_first))}


def _whole(text: str, most: int) -> int | None:
    number = int(text or 0) if re.fullmatch("[0-9]{0,9}", text) else None
    return number if number is not None and number <= most else None


def _cube(form: Form, score: Form) -> Form:
    fields = {name: form[name] for name in ("cube", "jacoby", "beavers", "cube_limit")}
    offer = form["dice"] if form["dice"] in OFFERS else ""
    if form["cube"] == "off":
        if offer:
            raise FormatError("no-cube", _("This game is played without the cube."))
        return fields
    if form["owner"]:
        fields["owner"] = "mover" if form["owner"] == form["turn"] else "opponent"
    if offer:
        fields["offer"] = offer
    fields["crawford"] = form["crawford_rule"]
    if "score" in score and form["crawford"] == "on":
        if str(int(score["length"]) - 1) not in score["score"].split("-"):
            raise FormatError("crawford", _("In the Crawford game, a side needs just one point."))
        if form["cube"] != "1" or form["owner"] or offer:
            sentence = _("No doubling in the Crawford game: the cube stays centred, on 1.")
            raise FormatError("crawford", sentence)
        fields["crawford"] = "game"
    if offer == "double" and fields.get("owner") == "opponent":
        raise FormatError("not-your-cube", _("The side on turn cannot double: it lacks the cube."))
    if offer == "beaver" and (fields.get("owner") != "opponent" or form["cube"] == "1"):
        raise FormatError("no-beaver", _("The side that beavers owns the cube, on 2 or more."))
    return fields
