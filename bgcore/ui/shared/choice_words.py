"""Choices in words, for the hint, the tutor and exercises. The start does not import this."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from bgcore.analysis.advice import Advice, Option
from bgcore.analysis.judging.explanation import why_best
from bgcore.analysis.judging.judgement import BLUNDER, ERROR, Grade, Judgement
from bgcore.engine.stakes import unit
from bgcore.language import _, pgettext, spoken
from bgcore.rules import Game
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import icon, sends, text
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.shared import reasons

_OFFERED = 3


def grade_of(game: Game, best: Option, option: Option) -> Grade:
    size = (best.equity - option.equity) / unit(game.settings.variant)
    return "blunder" if size >= BLUNDER else "error" if size >= ERROR else ""


def cards(
    game: Game,
    options: Sequence[Option],
    shown: Option,
    pick: Callable[[Option], Message],
    own: Option | None = None,
) -> Markup:
    """The best few, each graded in a word. The one shown and the player's `own` are among them."""
    best, grades = options[0], _grade_words()
    needed = sorted(options, key=lambda each: each not in (best, shown, own))[:_OFFERED]

    def card(option: Option) -> Markup:
        grade = "best" if option is best else grade_of(game, best, option) or "good"
        label = _("{choice} (yours)").format(choice=option.label) if option is own else option.label
        return html(
            '<button type="button" class="{}" aria-pressed="{}" {}><b>{}</b> <small>{}{}</small>'
            "</button>",
            grade,
            "true" if option is shown else "false",
            sends(pick(option)),
            label,
            icon("star") if option is best else EMPTY,
            grades[grade],
        )

    return text("div", joined(card(each) for each in options if each in needed), "choice-cards")


def _grade_words() -> dict[str, str]:
    return {
        "best": pgettext("grade of a choice", "Best"),
        "good": pgettext("grade of a choice", "Good"),
        "error": pgettext("grade of a choice", "Error"),
        "blunder": pgettext("grade of a choice", "Blunder"),
    }


def of_the_best(game: Game, advice: Advice) -> Markup:
    """The best choice, and one sentence of why."""
    return advised(best_words(advice.options[0]), _why_best(game, advice, spoken()))


def best_words(best: Option) -> str:
    return _("Best: {choice}.").format(choice=best.label)


@lru_cache(maxsize=8)
def _why_best(game: Game, advice: Advice, _language: str) -> str:
    return why_best(game, advice, after_name=True)


def of_another(model: Model, game: Game, judgement: Judgement) -> Markup:
    """What is wrong with a choice that is not the best. The screen must want `reasons.jobs`."""
    found = reasons.told(model, game, judgement)
    if not (judgement.grade or model.preferences.figures):
        words = _("{choice} is about as good as {best}.")
        return advised("", words.format(choice=found.made.label, best=found.best.label))
    return advised(found.better, found.why, [verdict(model, judgement)])


def verdict(model: Model, judgement: Judgement) -> Markup:
    choice = judgement.advice.options[judgement.made].label
    words = (
        _("{choice} is a blunder.") if judgement.grade == "blunder" else _("{choice} is an error.")
    )
    said = (
        reasons.loss_words(judgement) if model.preferences.figures else words.format(choice=choice)
    )
    return text("p", said, f"made {judgement.grade}")


def advised(lead: str, why: str, before: Iterable[Markup] = ()) -> Markup:
    """`why` follows straight on the name of the choice that it speaks for, never on a worse one."""
    said = html("<p><b>{}</b> {}</p>", lead, why) if lead else text("p", why)
    return text("div", joined(before) + said, "reason in-words")
