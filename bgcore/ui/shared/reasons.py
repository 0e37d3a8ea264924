"""Shows why a choice was wrong, on any screen. The start does not import this."""

from collections.abc import Iterator
from functools import partial

from bgcore.analysis.judging.explanation import Explanation, as_stored, explain
from bgcore.analysis.judging.judgement import Judgement
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.language import _
from bgcore.rules import BAR, Game
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.markup import text
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Spot
from bgcore.ui.app.values import Value

_REMEMBERED = 12


class Explained(Message, feature="tutor"):
    game: Game
    judgement: Judgement
    explanation: Explanation


class _Explanations(Value):
    latest: tuple[Explained, ...] = ()


def remember(model: Model, answer: Explained) -> Model:
    latest = model.state_of(_Explanations).latest
    return model.with_state(_Explanations((answer, *latest[: _REMEMBERED - 1])))


def _tested(model: Model, game: Game, judgement: Judgement) -> Explanation | None:
    latest = model.state_of(_Explanations).latest
    found = (each for each in latest if (each.judgement, each.game) == (judgement, game))
    return next((each.explanation for each in found), None)


def jobs(model: Model, game: Game, judgement: Judgement) -> Iterator[Job[Explanation]]:
    """To be wanted for as long as the reason is on the screen."""
    if judgement.made and model.device.has_engine and not _tested(model, game, judgement):
        yield Job(
            ("explain", game, judgement.advice, judgement.made),
            Rank.HINT,
            game.settings.variant,
            (game,),
            partial(explain, game, judgement, LEVELS[DEFAULT]),
            partial(Explained, game, judgement),
            # What was stored is still true without the engine's tests.
            lambda _cause: Explained(game, judgement, as_stored(game, judgement)),
        )


def told(model: Model, game: Game, judgement: Judgement) -> Explanation:
    """The stored story at once, and the tested one when it has come."""
    return _tested(model, game, judgement) or as_stored(game, judgement)


def as_markup(model: Model, game: Game, judgement: Judgement, name: str = "") -> Markup:
    """`name` is that of the player who chose. Nothing is said of the best choice."""
    if not judgement.made:
        return EMPTY
    found = told(model, game, judgement)
    return _reason(found, found.better, judgement.grade, _said_of(name, loss_words(judgement)))


def loss_words(judgement: Judgement) -> str:
    grades = {
        "blunder": _("{choice} is a blunder, and loses {loss:.3f}."),
        "error": _("{choice} is an error, and loses {loss:.3f}."),
        "": _("{choice} loses only {loss:.3f}."),
    }
    choice = judgement.advice.options[judgement.made].label
    return grades[judgement.grade].format(choice=choice, loss=judgement.loss)


def for_the_best(model: Model, game: Game, judgement: Judgement, name: str = "") -> Markup:
    """Why the best choice beats the judged one, which nobody is blamed for."""
    found, best = told(model, game, judgement), judgement.advice.options[0]
    praise = _("{choice} is the best choice.").format(choice=best.label)
    other = _("{choice} would lose {loss:.3f}.").format(
        choice=found.made.label, loss=judgement.loss
    )
    return _reason(found, _said_of(name, praise), "", other)


def _said_of(name: str, sentence: str) -> Markup:
    return html("<bdi>{}</bdi>: {}", name, sentence) if name else html("{}", sentence)


def _reason(found: Explanation, heading: str, grade: str, verdict: str) -> Markup:
    kind = text("span", found.kind_name, "term") if found.kind_name else EMPTY
    template = '<div class="reason"><p><b>{}</b> {}</p><p class="made {}">{}</p>'
    return (
        html(template, heading, kind, grade, verdict)
        + (text("p", found.why) if found.reasons else EMPTY)
        + html("</div>")
    )


def spots(model: Model, game: Game, judgement: Judgement) -> tuple[Spot, ...]:
    """The points that the reason speaks of, each on whichever side's checkers stand there."""
    theirs = game.position.opponent
    return tuple(
        Spot(1 - game.turn, BAR - point) if theirs[BAR - point] else Spot(game.turn, point)
        for point in told(model, game, judgement).marks
    )
