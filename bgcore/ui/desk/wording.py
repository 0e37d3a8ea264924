"""Figures, scores and changes as the desk writes them."""

from bgcore.analysis.cube.score_table import MONEY, Away
from bgcore.analysis.judging.what_if import Change, Shift
from bgcore.analysis.match_chances import match_winning_chance
from bgcore.formats import format_play
from bgcore.formats.notation import place_name
from bgcore.language import _, figure, signed
from bgcore.rules import Choose, Double, Game, Move, Pass, Phase, Roll, Take
from bgcore.rules.game import Cube
from bgcore.rules.referee import Entry
from bgcore.ui.app.model import Model
from bgcore.ui.desk.state import Leg
from bgcore.ui.shared import narration

Names = tuple[str, str]


def percent(share: float) -> str:
    return figure(share, ".1%")


def in_match_chances(model: Model, game: Game) -> bool:
    return model.preferences.match_chances and game.settings.length > 0


def worth(model: Model, game: Game, equity: float) -> str:
    """An equity of the deciding side, in the measure that the player prefers."""
    if not in_match_chances(model, game):
        return signed(equity)
    return figure(match_winning_chance(game, equity) or 0, ".2%")


def doubler_worth(model: Model, game: Game, equity: float) -> str:
    """The same for the side that doubles, also while the other side has to answer."""
    if game.phase is Phase.ROLL or not in_match_chances(model, game):
        return worth(model, game, equity)
    return figure(1 - (match_winning_chance(game, -equity) or 0), ".2%")


def plus_minus(half_width: float) -> str:
    return "±" + figure(half_width, ".3f")


def interval(model: Model, game: Game, equity: float, half_width: float) -> str:
    if not in_match_chances(model, game):
        return plus_minus(half_width)
    low, high = (match_winning_chance(game, equity + way * half_width) or 0 for way in (-1, 1))
    return "±" + figure((high - low) / 2, ".2%")


def difference(model: Model, game: Game, equity: float, other: float) -> str:
    if not in_match_chances(model, game):
        return signed(equity - other)
    one, two = (match_winning_chance(game, each) or 0 for each in (equity, other))
    return figure(one - two, "+.2%")


def score_words(away: Away) -> str:
    if away == MONEY:
        return _("Money")
    words = _("{mover}-away, {opponent}-away").format(mover=away.mover, opponent=away.opponent)
    if away.crawford:
        return f"{words} ({_('Crawford')})"
    return f"{words} ({_('Post-Crawford')})" if (away.mover == 1) != (away.opponent == 1) else words


def cube_words(cube: Cube, names: Names) -> str:
    if cube.owner is None:
        return _("Centred cube")
    return _("{name} owns {cube}").format(name=names[cube.owner], cube=cube.value)


def change_words(change: Change, names: Names) -> str:
    if isinstance(change, Shift):
        return f"{names[change.player]}: {place_name(change.source)}/{place_name(change.target)}"
    return cube_words(change, names) if isinstance(change, Cube) else score_words(change)


def leg_words(leg: Leg, names: Names) -> str:
    entry = leg.cause
    if not isinstance(entry, Entry):
        return _("Before the roll") if entry is None else change_words(entry, names)
    match entry.action:
        case Roll(dice):
            return narration.roll(entry.after.dice or dice)
        case Choose(die):
            return narration.roll((die, die))
        case Move():
            return format_play(entry.steps) or _("No play")
        case Double():
            return _("Double")
        case Take():
            return _("Take")
        case Pass():
            return _("Pass")
    return narration.happened(entry, names)
