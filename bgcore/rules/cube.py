"""Who may double."""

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
    return None


def against_offering(game: Game) -> IllegalActionError | None:
    """The same for live play, which also spares a player a double that can only lose."""
    refusal = against_doubling(game)
    if refusal is None and 0 < game.settings.length <= game.score[game.turn] + game.cube.value:
        return IllegalActionError(
            "dead-cube", _("Winning this game already wins you the match: a double gains nothing.")
        )
    return refusal
