"""A decision as a small board, for the library's errors and the search's results."""

from collections.abc import Mapping
from functools import lru_cache

from bgcore.analysis.advice import Option
from bgcore.analysis.statistics.scoresheet import Diagram
from bgcore.analysis.statistics.topics import TOPICS, Topic
from bgcore.errors import BackgammonError
from bgcore.formats import parse_action, parse_position
from bgcore.language import _, figure, spoken
from bgcore.rules import Game, Move
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import text
from bgcore.ui.board.art import die_icon
from bgcore.ui.board.picture import picture
from bgcore.ui.shared import narration


def decision_card(
    diagram: Diagram,
    loss: float | None,
    keys: Mapping[str, str],
    source: str,
    *,
    as_written: bool = False,
) -> Markup:
    """The side that decides is at the bottom, or `as_written` the mover, who may be a doubler.

    The words are always about the side that decides.
    """
    topics: tuple[Topic, ...] = ("fault" if keys["fault"] else "theme", "kind")
    names = " · ".join(_(TOPICS[topic][keys[topic]]) for topic in topics if keys[topic])
    lost = figure(-round(loss or 0, 3) or 0, ".3f")
    cost = EMPTY if loss is None else text("b", lost, "" if keys["theme"] else "right")
    return (
        _drawn(diagram, as_written, spoken())
        + text("span", cost + text("small", names), "cost")
        + text("small", source)
    )


@lru_cache(maxsize=120)
def _drawn(diagram: Diagram, as_written: bool, _language: str) -> Markup:
    """The arrows are of the best play."""
    try:
        game = parse_position(diagram.position)
        best = parse_action(diagram.best) if "/" in diagram.best else None
    except BackgammonError:
        return EMPTY
    bottom = game.turn if as_written else game.decider
    position = game.position if bottom == game.turn else game.position.flipped()
    board = picture(position, best.hops if isinstance(best, Move) else ())
    dice = joined(die_icon(die, 0) for die in game.dice or ())
    choices = _("Made: {made}. Best: {best}.").format(
        made=action_label(diagram.made), best=action_label(diagram.best)
    )
    return (
        Markup(board.replace("<svg ", '<svg aria-hidden="true" ', 1))
        + html('<span class="stand">{}<small>{}</small></span>', dice, _standing(game, bottom))
        + (text("span", choices) if diagram.made else EMPTY)
    )


def action_label(choice: str) -> str:
    return Option(choice, choice, 0, None, 0).label


def _standing(game: Game, bottom: int) -> str:
    player, length, (value, owner) = game.decider, game.settings.length, game.cube
    score = f"{game.score[player]}–{game.score[1 - player]}" if length else ""
    held = _(TOPICS["cube"]["own" if owner == player else "opponent"])
    cube = f"{held}: {value}" if owner is not None else ""
    view = "" if bottom == player else _("Doubler at the bottom")
    facts = narration.stakes(length), score, *narration.terms(game), cube, view
    return " · ".join(filter(None, facts))
