"""The choices at a decision, ranked, each with its equity for the side that decides."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from bgcore.engine.calls import Chances, EngineError, EngineTask
from bgcore.engine.checker_play import NamedDouble, best_play, rank_doubles, rank_plays
from bgcore.engine.cube_action import CubeAction, beaver_equity, beaver_pays, judge_cube, may_beaver
from bgcore.engine.levels import Level
from bgcore.engine.player import check_unfinished
from bgcore.engine.tie_breaks import Choice
from bgcore.engine.verdict import PASSED, Answer, is_too_good, verdict, verdict_words
from bgcore.errors import BackgammonError
from bgcore.formats import format_action, format_play, parse_action
from bgcore.language import N_, _
from bgcore.rules import Choose, Game, Move, Phase, Play, Turn, plays
from bgcore.rules.cube import against_offering
from bgcore.rules.hops import resolve

Kind = Literal["play", "double", "take", "choose"]
NO_DOUBLE = "roll"
_TIE = 1e-4

_LABELS = {
    NO_DOUBLE: N_("No double"),
    "double": N_("Double"),
    "take": N_("Take"),
    "pass": N_("Pass"),
    "beaver": N_("Beaver"),
    "move": N_("No play"),
}


@dataclass(frozen=True, slots=True)
class Option:
    action: str
    """Text for `parse_action`, or NO_DOUBLE."""
    notation: str
    """Of a play or a named double. Empty where the label is a word."""
    equity: float
    chances: Chances | None
    """If the game is played to its end. None for a pass."""
    plies: int
    exact: bool = False
    interval: float = 0
    """Half the width of a rollout's 95% interval."""

    @property
    def label(self) -> str:
        return _(_LABELS[self.action]) if self.action in _LABELS else self.notation


@dataclass(frozen=True, slots=True)
class Advice:
    kind: Kind
    options: tuple[Option, ...]
    """The best first. Plays that were looked at more deeply come before the others."""
    verdict: str = ""
    """Of a cube decision: a key of `VERDICTS`."""
    cube: tuple[float, float, float] | None = None
    """No double, Double/take and Double/pass, for the side that doubles or beavers."""

    @property
    def summary(self) -> str:
        return verdict_words(self.verdict) if self.verdict else ""

    @property
    def gist(self) -> str:
        """The verdict, or where there is none the best choice."""
        return self.summary or self.options[0].label

    @property
    def calls_for_beaver(self) -> bool:
        """The best answer is a beaver, whose equity then stands in `cube` for the take's."""
        return self.verdict.endswith("beaver")

    @property
    def cube_labels(self) -> tuple[str, str, str]:
        answered = _("Double/beaver") if self.calls_for_beaver else _("Double/take")
        return _("No double"), answered, _("Double/pass")


def has_decision(game: Game) -> bool:
    """Whether the deciding side has more than one way to go on, resigning aside."""
    if game.phase is Phase.MOVE and game.dice:
        return len(plays(game.position, game.dice)) > 1
    if game.phase is Phase.ROLL:
        return against_offering(game) is None
    return game.phase in (Phase.CHOOSE, Phase.DOUBLED, Phase.BEAVERED)


def advise(game: Game, level: Level) -> EngineTask[Advice]:
    """Where nothing can be chosen, the one way to go on is the only option."""
    check_unfinished(game)
    if game.phase in (Phase.OPENING, Phase.RESIGNED):
        raise EngineError("no-decision", _("There is no play or cube decision to judge here."))
    if game.phase is Phase.MOVE:
        ranked = (yield from rank_plays(game, level)) or [(yield from best_play(game))]
        return Advice("play", tuple(map(play_option, ranked)))
    if game.phase is Phase.CHOOSE:
        return Advice("choose", tuple(map(named_option, (yield from rank_doubles(game, level)))))
    advice = cube_advice(game, (yield from judge_cube(without_beavers(game), level)))
    if has_decision(game):
        return advice
    rolling = next(option for option in advice.options if option.action == NO_DOUBLE)
    return Advice("double", (rolling,))


def play_option(choice: Choice) -> Option:
    steps = choice.play.steps
    action = format_action(Move.of(steps))
    return Option(
        action, format_play(steps), choice.equity, choice.chances, choice.plies, choice.exact
    )


def play_of(game: Game, action: str) -> Play | None:
    """None unless this is a legal play here."""
    with suppress(BackgammonError):
        if game.dice and isinstance(move := parse_action(action), Move):
            turn = resolve(Turn.begin(game.position, game.dice), move.hops)
            return Play(turn.steps, turn.position)
    return None


def advised_play(game: Game, option: Option) -> Play:
    """For an option of this game's own advice, which is legal."""
    play = play_of(game, option.action)
    assert play
    return play


def named_option(named: NamedDouble) -> Option:
    action, label = format_action(Choose(named.die)), f"{named.die}-{named.die}"
    return Option(action, label, named.equity, named.chances, named.plies)


def without_beavers(game: Game) -> Game:
    """The engine reports the better of take and beaver as one, but advice lists both."""
    return replace(game, settings=replace(game.settings, beavers=False))


def cube_advice(game: Game, action: CubeAction) -> Advice:
    """From an action that was judged `without_beavers`."""
    side = -1 if game.phase is Phase.BEAVERED else 1
    no_double, taken = side * action.no_double, side * action.taken
    chances = action.chances.flipped() if side < 0 else action.chances
    # For the doubler. Of answers that tie, the first is taken.
    answers: dict[Answer, float] = {"take": taken, "pass": PASSED}
    if may_beaver(game):
        answers["beaver"] = beaver_equity(taken)
    pays = beaver_pays(game, taken)
    ranked = sorted(answers, key=lambda word: (pays and word != "beaver", answers[word]))
    doubled = answers[ranked[0]]
    cube = no_double, answers["beaver" if pays else "take"], PASSED
    offers = [
        Option(NO_DOUBLE, "", no_double, chances, action.plies, action.exact),
        Option("double", "", doubled, chances, action.plies, action.exact),
    ]
    if ranked[0] == "pass":
        doubles = (action.double and side > 0) or not is_too_good(no_double, chances)
    else:
        # The engine's own decision settles a tie, as when a double costs nothing.
        doubles = doubled > no_double + (-_TIE if action.double else _TIE)
    if doubles:
        offers.reverse()
    called = verdict(doubles, ranked[0], no_double, chances)
    if game.phase is Phase.ROLL:
        return Advice("double", tuple(offers), called, cube)
    options = tuple(
        Option(
            word,
            "",
            -answers[word],
            None if word == "pass" else chances.flipped(),
            action.plies,
            action.exact,
        )
        for word in ranked
    )
    return Advice("take", options, called if side > 0 else "", cube)
