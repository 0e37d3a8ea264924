"""A kept position and its choices, as markup for the page, paper and Anki."""

from bgcore.formats.positions.diagram import diagram
from bgcore.language import _
from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.rules import Game
from bgcore.rules.variant import STANDARD
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import text
from bgcore.ui.exercise.wording import source, value
from bgcore.ui.shared import narration


def board(game: Game) -> Markup:
    return Markup(diagram(game))


def situation(game: Game) -> str:
    """The score is the deciding side's first."""
    settings, own = game.settings, game.decider
    parts = [_(narration.RULE_SETS[settings.variant.name])] * (settings.variant is not STANDARD)
    parts.append(narration.stakes(settings.length))
    if settings.length:
        parts.append(f"{game.score[own]}–{game.score[1 - own]}")
    return " · ".join([*parts, *narration.terms(game)])


def choices(answer: Answer) -> Markup:
    rows = joined(
        text("tr", text("td" if index else "th", option.label) + text("td", value(answer, index)))
        for index, option in enumerate(answer.options)
    )
    small = text("small", source(answer)) if answer.trials else EMPTY
    return html('<table class="solution">{}</table>{}', rows, small) if rows else EMPTY


def tags(kept: KeptPosition) -> Markup:
    return joined(text("span", tag, "term") for tag in kept.tags)
