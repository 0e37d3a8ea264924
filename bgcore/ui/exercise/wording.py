"""A question and its answer in words, the same on the board, on paper and in Anki."""

from bgcore.language import _, figure, ngettext
from bgcore.learning.collections.answers import Answer
from bgcore.rules import Game, Phase
from bgcore.ui.app.html import EMPTY, Markup, escaped, joined
from bgcore.ui.app.markup import text
from bgcore.ui.shared import narration


def question(game: Game) -> str:
    if game.dice:
        return _("Play {roll}.").format(roll=narration.roll(game.dice))
    if game.standing is Phase.CHOOSE:
        return _("Name a double.")
    if game.standing in (Phase.DOUBLED, Phase.BEAVERED):
        return _("Take or pass?")
    return _("Double or not?") if game.settings.cube and not game.crawford else _("To roll.")


def right_or_wrong(right: bool, more: str = "") -> str:
    return f"{_('Right.') if right else _('Wrong.')} {more}".strip()


def verdict(answer: Answer) -> str:
    if answer.made is None:
        return _("There is nothing to decide here.")
    return close_enough() if answer.right and answer.made else right_or_wrong(answer.right)


def close_enough() -> str:
    return _("Close enough.")


def place(index: int, count: int) -> str:
    return _("{number} of {count}").format(number=index + 1, count=count)


def score(right: int, count: int) -> str:
    return _("{right} of {count} right.").format(right=right, count=count)


def value(answer: Answer, index: int) -> str:
    """The best choice has its equity, and the others what they lose."""
    option = answer.options[index]
    amount = f"(−{figure(answer.loss(index), '.3f')})" if index else figure(option.equity, "+.3f")
    return f"{amount} ±{figure(option.interval, '.3f')}" if option.interval else amount


def source(answer: Answer) -> str:
    words = ngettext("Rollout, {trials:,} trial", "Rollout, {trials:,} trials", answer.trials)
    return words.format(trials=answer.trials)


def note(words: str) -> Markup:
    lines = joined(map(escaped, words.splitlines()), "<br>")
    return text("p", lines, "kept-note") if words else EMPTY
