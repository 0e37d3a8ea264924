"""Who may double, and who may beaver."""

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules.game import Game, Phase


def against_doubling(game: Game) -> IllegalActionError | None:
    """Why the rules forbid a double now, if they do."""
    if not game.settings.cube:
        return IllegalActionError("no-cube", _("This game is played without the cube."))
    if game.crawford:
        return IllegalActionError("crawford", _("No doubling in the Crawford game."))
    if game.phase is Phase.OPENING:
        return IllegalActionError("too-early", _("No doubling before the opening roll."))
    if game.phase is not Phase.ROLL:
        return IllegalActionError("too-late", _("You can only double before you roll."))
    if game.cube.owner == 1 - game.turn:
        return IllegalActionError("not-your-cube", _("Your opponent owns the cube."))
    return _past_limit(game, 2 * game.cube.value)


def against_beavering(game: Game) -> IllegalActionError | None:
    """Why the rules forbid a beaver of the double that is, or is about to be, on offer."""
    if not game.settings.beavers:
        return IllegalActionError("no-beavers", _("Beavers are not played in this game."))
    return _past_limit(game, 4 * game.cube.value)


def against_offering(game: Game) -> IllegalActionError | None:
    """`against_doubling` for live play, which also refuses a double that can gain nothing."""
    refusal = against_doubling(game)
    if refusal is None and 0 < game.settings.length <= game.score[game.turn] + game.cube.value:
        return IllegalActionError(
            "dead-cube", _("Winning this game already wins you the match: a double gains nothing.")
        )
    return refusal


def _past_limit(game: Game, value: int) -> IllegalActionError | None:
    if game.settings.allows_cube(value):
        return None
    return IllegalActionError(
        "cube-limit", _("The cube may not go past {limit}."), limit=game.settings.cube_limit
    )
