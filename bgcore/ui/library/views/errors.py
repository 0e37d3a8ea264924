"""The blunder database: each error as a small board."""

from functools import lru_cache

from bgcore.analysis.advice import Option
from bgcore.analysis.statistics.blunders import Error
from bgcore.analysis.statistics.scoresheet import Diagram
from bgcore.analysis.statistics.topics import TOPICS, Topic
from bgcore.errors import BackgammonError
from bgcore.formats import parse_action, parse_position
from bgcore.language import _, figure, ngettext, spoken
from bgcore.rules import Game, Move
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.board.art import die_icon
from bgcore.ui.board.picture import picture
from bgcore.ui.library import messages as m
from bgcore.ui.library.browsing import PRACTISED
from bgcore.ui.library.results import Results
from bgcore.ui.library.views.charts import nothing_reviewed
from bgcore.ui.shared import narration


@lru_cache(maxsize=1)
def errors(results: Results) -> Markup:
    count = results.error_search.count
    if not count:
        is_reviewed = any(match.listing.sheets for match in results.matches)
        return text(
            "p",
            _("Nothing fits these filters.") if is_reviewed else nothing_reviewed(results),
            "empty",
        )
    total = ngettext("{count:,} error", "{count:,} errors", count).format(count=count)
    worst = _("Practise the worst {count}").format(count=PRACTISED)
    practise = button(worst if count > PRACTISED else _("Practise"), m.Practise(), symbol="bulb")
    cards = joined(_card(error, diagram, results.dates) for error, diagram in results.errors)
    is_cut = results.question is not None and count > results.question.shown
    more = button(_("Show more"), m.ShowMore(), style="more") if is_cut else EMPTY
    head = html('<div class="total"><p>{}</p>{}</div>', total, practise)
    return html('{}<div class="errors">{}</div>{}', head, cards, more)


def _card(error: Error, diagram: Diagram, dates: dict[str, str]) -> Markup:
    listing, keys = error.match.listing, error.keys
    topics: tuple[Topic, ...] = ("fault" if keys["fault"] else "theme", "kind")
    names = " · ".join(_(TOPICS[topic][keys[topic]]) for topic in topics if keys[topic])
    source = " · ".join(filter(None, (shown_name(error.match.opponent), dates.get(listing.date))))
    face = (
        _drawn(diagram, spoken())
        + text("span", text("b", figure(-error.loss, ".3f")) + text("small", names), "cost")
        + text("small", source)
    )
    return button("", m.OpenMatch(listing.id, "replay", (error.game, error.entry)), face=face)


@lru_cache(maxsize=120)
def _drawn(diagram: Diagram, _language: str) -> Markup:
    """The side that decides is at the bottom, and the arrows are of the best play."""
    try:
        game = parse_position(diagram.position)
        best = parse_action(diagram.best) if "/" in diagram.best else None
    except BackgammonError:
        return EMPTY
    position = game.position if game.decider == game.turn else game.position.flipped()
    board = picture(position, best.hops if isinstance(best, Move) else ())
    dice = joined(die_icon(die, 0) for die in game.dice or ())
    choices = _("Made: {made}. Best: {best}.").format(
        made=_label(diagram.made), best=_label(diagram.best)
    )
    return (
        Markup(board.replace("<svg ", '<svg aria-hidden="true" ', 1))
        + html('<span class="stand">{}<small>{}</small></span>', dice, _standing(game))
        + text("span", choices)
    )


def _label(choice: str) -> str:
    return Option(choice, choice, 0, None, 0).label


def _standing(game: Game) -> str:
    length, player, (value, owner) = game.settings.length, game.decider, game.cube
    score = f"{game.score[player]}–{game.score[1 - player]}" if length else ""
    held = _(TOPICS["cube"]["own" if owner == player else "opponent"])
    cube = f"{held}: {value}" if owner is not None else ""
    return " · ".join(filter(None, (narration.stakes(length), score, *narration.terms(game), cube)))
