"""How commands round and print their figures."""

from bgcore.engine.calls import Chances
from bgcore.formats.documents import Document
from bgcore.rules import Game

EQUITIES = "No double {no_double:+.3f}  Double/take {take:+.3f}  Double/pass {pass:+.3f}"


def rounded(values: Document) -> Document:
    return {
        key: round(each, 4) if isinstance(each, float) else each for key, each in values.items()
    }


def cumulative(game: Game, chances: Chances) -> Document:
    """As players quote them: wins include gammons, and gammons include backgammons."""
    values = {"win": chances.win}
    if not game.settings.variant.pays_by_checker:
        won, lost = chances.gammons
        values |= {"gammon": won, "backgammon": chances.backgammon}
        values |= {"lose_gammon": lost, "lose_backgammon": chances.lose_backgammon}
    return rounded(values)


def odds(judged: Document) -> str:
    text = "wins {win:.1%}"
    if "gammon" in judged["chances"]:
        text += ", gammons {gammon:.1%} for and {lose_gammon:.1%} against"
    return text.format_map(judged["chances"])
