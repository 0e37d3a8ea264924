"""Tests a play's reasons with the engine: against each reply, and for money."""

from typing import NamedTuple

from bgcore.analysis import board_facts
from bgcore.analysis.advice import Option, advised_play
from bgcore.analysis.cube.roll_map import THROWS
from bgcore.analysis.cube.score_table import MONEY, at_score, away_of
from bgcore.analysis.cube.take_points import gammon_value
from bgcore.analysis.reasons.ideas.comparison import DIRECT_SHOT, Comparison, Evidence
from bgcore.analysis.reasons.play_reasons import Score
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.engine.calls import WIDE, Depth, EngineTask, Query, judge, together
from bgcore.engine.checker_play import judge_plays
from bgcore.engine.stakes import stakes_for
from bgcore.rules import Game, Position
from bgcore.rules.dice import ROLLS, Dice, ways

_CLEAR = 0.005
_LITTLE = 0.25
_MOST_SHOTS = 24
_LEAST_GAIN = 0.025
_MOST_ROLLS = 6


class Replies(NamedTuple):
    """What the better play gains on the play made, after each of the opponent's rolls."""

    gains: dict[Dice, float]

    def mean(self, rolls: frozenset[Dice] = frozenset(ROLLS)) -> float:
        return sum(ways(dice) * self.gains[dice] for dice in rolls) / board_facts.of_36(rolls)

    def evidence(self, boards: Comparison) -> Evidence:
        return Evidence(self._hit_share(boards), self._culprit(boards))

    def _culprit(self, boards: Comparison) -> int | None:
        total, found = self.mean(), []
        best, made = set(boards.risk.blots), set(boards.other_risk.blots)
        # It would be one-sided to count shots that the better play matches with a blot of its own.
        own = board_facts.shots(boards.best, [at for at in best - made if at < boards.targets.stop])
        for point in (at for at in made - best if at < boards.targets.stop):
            rolls = board_facts.hitting_rolls(boards.made, [point])
            # Where nearly every roll hits, nothing is left to compare them with.
            shots = board_facts.of_36(rolls)
            if total > 2 * _CLEAR and max(DIRECT_SHOT, own + 6) <= shots <= _MOST_SHOTS:
                found.append((self.mean(frozenset(ROLLS) - rolls) / total, point))
        rest, point = min(found, default=(1, 0))
        return point if rest < _LITTLE else None

    def _hit_share(self, boards: Comparison) -> float | None:
        """The part of the gain that would be gone if the extra shots were like other rolls."""
        best, made = boards.risk, boards.other_risk
        hitting = made.costly_rolls | best.costly_rolls or made.rolls | best.rolls
        quiet = frozenset(ROLLS) - hitting
        if not quiet or not hitting or self.mean() < _CLEAR:
            return None
        return 1 - self.mean(quiet) / self.mean()

    def deciding_rolls(self, loss: float) -> list[Dice]:
        """The few rolls that make most of the difference, the worst first, if there are such."""
        total = self.mean()
        # The bare net must see about as much as the search did.
        if not total >= _LEAST_GAIN or not 0.5 * loss < total < 2.5 * loss:
            return []
        ranked = sorted(ROLLS, key=lambda dice: -ways(dice) * (self.gains[dice] - total))
        for count in range(2, _MOST_ROLLS + 1):
            if self.mean(frozenset(ranked[count:])) < _LITTLE * total:
                return ranked[:count]
        return []


def replies(game: Game, boards: Comparison) -> EngineTask[Replies | None]:
    """None where the opponent does not roll next."""
    if not boards.turn_ends or boards.best.finished or boards.made.finished:
        return None
    best, made = yield from together(_by_roll(game, each) for each in (boards.best, boards.made))
    return Replies({dice: made[dice] - best[dice] for dice in ROLLS})


def _by_roll(game: Game, after: Position) -> EngineTask[dict[Dice, float]]:
    stakes = stakes_for(game, 1 - game.turn)
    verdicts = yield from judge([after.flipped()] * len(THROWS), stakes, WIDE, Query.ROLLED)
    return {dice: verdict.best for dice, verdict in zip(THROWS, verdicts, strict=True)}


def by_score(game: Game, best: Option, made: Option, depth: Depth) -> EngineTask[Score | None]:
    """Where the play made would be right for money, and the value of a gammon says why."""
    if not game.settings.length or game.settings.variant.pays_by_checker:
        return None
    idea = _why(game, best, made)
    if not idea or not (yield from _prefers(at_score(game, MONEY), made, best, depth)):
        return None
    away = away_of(game)
    return Score(idea, reason("play-for-money", mine=away.mover, theirs=away.opponent))


def _prefers(game: Game, one: Option, other: Option, depth: Depth) -> EngineTask[bool]:
    play = advised_play(game, one)
    first, second = yield from judge_plays(game, [play, advised_play(game, other)], depth)
    return first.play == play and first.equity - second.equity > _CLEAR


def _why(game: Game, best: Option, made: Option) -> Reason | None:
    assert best.chances
    assert made.chances
    (won, lost), (other_won, other_lost) = best.chances.gammons, made.chances.gammons
    mine, theirs = gammon_value(game, game.turn) - 0.5, gammon_value(game, 1 - game.turn) - 0.5
    push, code = max(
        (mine * (won - other_won), "idea-gammon-go" if mine > 0 else "idea-no-gammon-won"),
        (theirs * (other_lost - lost), "idea-gammon-save" if theirs > 0 else "idea-no-gammon-lost"),
    )
    if code.startswith("idea-no-") and best.chances.win <= made.chances.win:
        return None
    return reason(code) if 2 * push > max(_CLEAR, 0.4 * (best.equity - made.equity)) else None
