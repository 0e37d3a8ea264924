"""A question and its answer, as markup that reads the same in the page, on paper and in Anki."""

from bgcore.formats.positions.diagram import diagram
from bgcore.language import _, figure
from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.rules import Game, Phase
from bgcore.rules.variant import STANDARD
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.markup import text
from bgcore.ui.shared import narration


def board(game: Game) -> Markup:
    return Markup(diagram(game))


def question(game: Game) -> str:
    if game.dice:
        return _("Play {roll}.").format(roll=narration.roll(game.dice))
    if game.standing is Phase.CHOOSE:
        return _("Name a double.")
    if game.standing in (Phase.DOUBLED, Phase.BEAVERED):
        return _("Take or pass?")
    return _("Double or not?") if game.settings.cube and not game.crawford else _("To roll.")


def situation(game: Game) -> str:
    """The score is the deciding side's first."""
    settings, own = game.settings, game.decider
    parts = [_(narration.RULE_SETS[settings.variant.name])] * (settings.variant is not STANDARD)
    parts.append(narration.stakes(settings.length))
    if settings.length:
        parts.append(f"{game.score[own]}–{game.score[1 - own]}")
    return " · ".join([*parts, *narration.terms(game)])


def value(answer: Answer, index: int) -> str:
    """The best choice has its equity, and the others what they lose."""
    option = answer.options[index]
    amount = f"(−{figure(answer.loss(index), '.3f')})" if index else figure(option.equity, "+.3f")
    return f"{amount} ±{figure(option.interval, '.3f')}" if option.interval else amount


def source(answer: Answer) -> str:
    return _("Rollout, {trials:,} trials").format(trials=answer.trials) if answer.trials else ""


def choices(answer: Answer) -> Markup:
    rows = joined(
        text("tr", text("td" if index else "th", option.label) + text("td", value(answer, index)))
        for index, option in enumerate(answer.options)
    )
    small = text("small", source(answer)) if answer.trials else EMPTY
    return html('<table class="solution">{}</table>{}', rows, small) if rows else EMPTY


def note(words: str) -> Markup:
    lines = joined(map(escaped, words.splitlines()), "<br>")
    return text("p", lines, "kept-note") if words else EMPTY


def tags(kept: KeptPosition) -> Markup:
    return joined(text("span", tag, "term") for tag in kept.tags)
