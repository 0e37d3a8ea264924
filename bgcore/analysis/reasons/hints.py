"""The one idea that a hint gives. No other play is shown, so it must be true of the play alone."""

from collections.abc import Iterable

from bgcore.analysis import board_facts
from bgcore.analysis.advice import Option, advised_play
from bgcore.analysis.reasons.ideas import premises
from bgcore.analysis.reasons.ideas.comparison import Claim, Comparison
from bgcore.analysis.reasons.ideas.ranking import STRONG
from bgcore.analysis.reasons.ideas.safety import PLAY_SAFE
from bgcore.analysis.reasons.play_reasons import all_claims
from bgcore.analysis.reasons.reason import Reason
from bgcore.rules import Game

OF_THE_RIVAL = (
    *("idea-close", "idea-safe", "idea-no-hit", "idea-deep-hit", "idea-outboarded"),
    *("idea-under-gun", "idea-back-blot", "idea-wrong-blot", "idea-not-deep", "idea-purity"),
    *("idea-enough-hit", "idea-structure"),
)
"""These say what is wrong with another play."""
_SAFETY = (*PLAY_SAFE, "idea-indirect")
_ACHIEVEMENTS = (
    *("hits", "hits-loose", "hits-several", "points-on", "makes-anchor"),
    *("makes", "makes-two", "covers", "builds-prime", "closes-board"),
)
_STEPS = ("splits", "steps-up", "runs", "escapes", "slots", "builders")


def achievement(game: Game, best: Option) -> Reason | None:
    """The idea of a play that hits or makes a good point, whatever the other plays do."""
    claim = _heaviest(_against_start(game, best), _ACHIEVEMENTS)
    return claim.idea if claim and claim.weight >= STRONG else None


def by_itself(game: Game, best: Option, idea: Reason) -> Reason:
    """An idea that was found against another play, or else what this play does."""
    if idea.code not in (*OF_THE_RIVAL, *_SAFETY):
        return idea
    boards = _against_start(game, best)
    new_blots = set(board_facts.blots(boards.best)) - set(board_facts.blots(boards.start))
    is_safe = idea.code in _SAFETY and not new_blots
    claim = _heaviest(boards, _ACHIEVEMENTS if is_safe else (*_ACHIEVEMENTS, *_STEPS))
    return claim.idea if claim and premises.applies(boards, claim) else idea


def _against_start(game: Game, best: Option) -> Comparison:
    return Comparison(
        game.position, advised_play(game, best).position, game.position, turn_ends=False
    )


def _heaviest(boards: Comparison, facts: tuple[str, ...]) -> Claim | None:
    claims: Iterable[Claim] = all_claims(boards) if boards.best.contact else ()
    found = (claim for claim in claims if claim.fact.code in facts)
    return max(found, key=lambda claim: claim.weight, default=None)
