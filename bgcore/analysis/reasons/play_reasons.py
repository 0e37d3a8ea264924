"""Says why one play beats another: the idea first, then its facts. See docs/analysis.md."""

from collections.abc import Iterator
from typing import NamedTuple

from bgcore.analysis import board_facts
from bgcore.analysis.advice import Option, advised_play
from bgcore.analysis.reasons.ideas import (
    back_checkers,
    endings,
    hits,
    points,
    premises,
    results,
    safety,
    spares,
)
from bgcore.analysis.reasons.ideas.comparison import DIRECT_SHOT, Claim, Comparison, Evidence
from bgcore.analysis.reasons.ideas.ranking import DEFENSIVE, DEVELOPING, STRONG, build_story
from bgcore.analysis.reasons.reason import Reason, Story, reason
from bgcore.analysis.reasons.wording import is_of_one_play
from bgcore.analysis.themes import GENERAL
from bgcore.engine.calls import Chances, EngineTask
from bgcore.engine.checker_play import best_play, follows
from bgcore.engine.stakes import unit
from bgcore.formats import format_play, parse_action
from bgcore.rules import OFF, Choose, Game, apply
from bgcore.rules.position import HOME, rearmost

_LEAST_WEIGHT = 0.015
_LEAST_SHARE = 0.12
"""A claim must weigh this share of the loss, so that no trifle is blamed for a blunder."""
_LARGE_LOSS = 0.25
_TOSS_UP = 0.04
_UNDERDOG = 0.42
_WITHOUT_LEAD = {"idea-safe-ahead": "idea-safe", "idea-run-ahead": "idea-extricate"}
_GAMMON_GUARDS = (
    *(*safety.SHOTS, "exposes", "under-gun", "safeties", "breaks-contact"),
    *("makes-anchor", "keeps-anchor", "anchor-instead", "runs", "escapes", "enters"),
    *("hits", "points-on", "covers"),
)
_GAMMON_MEANS = ("attack", "tempo", "points", "prime", "contain", "bear-off")
_ATTACKS = ("idea-attack", "idea-lone-checker")
_UNTESTED = Evidence()


class Score(NamedTuple):
    """What is said where the play made would be right for money."""

    idea: Reason
    for_money: Reason


def compared(game: Game, best: Option, made: Option) -> Comparison:
    better, other = advised_play(game, best), advised_play(game, made)
    ends = follows(game, better) is None
    return Comparison(game.position, better.position, other.position, ends)


def for_play(
    game: Game, boards: Comparison, best: Option, made: Option, evidence: Evidence = _UNTESTED
) -> Story:
    assert best.chances
    assert made.chances
    loss = (best.equity - made.equity) / unit(game.settings.variant)
    least = max(_LEAST_WEIGHT, _LEAST_SHARE * min(loss, _LARGE_LOSS))
    claims = [_adjusted_for_hits(claim, evidence.hit_share) for claim in all_claims(boards)]
    culprit = None if safety.is_bolder(boards) else evidence.culprit
    if culprit and not any(_names_blot(each, culprit) for each in claims):
        claims.append(safety.wrong_blot(boards, culprit))
    elif target := _attacked(boards, evidence.follows):
        claims.append(safety.wrong_blot(boards, target))
    claims = [_adjusted_for_gain(claim, best.chances, made.chances) for claim in claims]
    if boards.risk.shots >= DIRECT_SHOT and results.is_no_safer(best.chances, made.chances):
        claims = [each for each in claims if each.idea.code not in safety.PLAY_SAFE]
    if best.chances.win < _UNDERDOG:
        claims = [_without_lead(each) for each in claims]
    # What both plays do, or what does not matter here, is at most a small part of the difference.
    claims = [
        each if premises.applies(boards, each) else each._replace(weight=each.weight / 2)
        for each in claims
    ]
    claims.sort(key=lambda claim: -claim.weight)
    every, claims = claims, [claim for claim in claims if claim.weight >= _LEAST_WEIGHT]
    hints, claims = claims, claims if claims and claims[0].weight >= least else []
    gammons = results.gammon_gain(game, best.chances, made.chances)
    if not (gammons or claims):
        gammons = results.gammon_gain(game, best.chances, made.chances, faint=True)
    strong = bool(claims) and claims[0].weight >= STRONG
    if gammons and (
        not claims or results.is_about_gammons(gammons, best.chances, made.chances, strong)
    ):
        idea = results.gammon_idea(game, gammons, best.chances, made.chances)
        means = hints + [each for each in every if each.theme == "points"]
        return _for_gammons(boards, means, idea, gammons)
    if score := results.gammons_idle(game, best.chances, made.chances):
        wins = reason("wins", best=best.chances.win, made=made.chances.win)
        return Story("score", (score, *(claim.fact for claim in claims[:1]), wins))
    if not claims:
        close = [reason("idea-close")] * (loss < _TOSS_UP)
        # The small differences are told, but not as the cause.
        seen = [claim.fact for claim in hints[:1]] + [evidence.follows] * bool(evidence.follows)
        told = tuple(filter(None, seen)) or tuple(close)
        return Story(GENERAL, _with_figures(game, told, best.chances, made.chances))
    notable = gammons if gammons and results.is_notable(gammons) else None
    story = build_story(boards, claims, loss, notable, evidence.follows)
    if len(story.reasons) > 1:
        return story
    # A lone fact would pass for the cause.
    return story._replace(reasons=_with_figures(game, story.reasons, best.chances, made.chances))


def _with_figures(
    game: Game, told: tuple[Reason, ...], best: Chances, made: Chances
) -> tuple[Reason, ...]:
    if told and results.favour_made(best, made):
        return told
    return *told, results.figures(game, best, made)


def led_by(score: Score, story: Story, best: Option, made: Option) -> Story:
    """The score, then what the better play does and gains, then the answer for money."""
    assert best.chances
    assert made.chances
    facts = [
        each for each in story.reasons if is_of_one_play(each) and each.code not in results.CODES
    ]
    gain = results.gain_for(score.idea, best.chances, made.chances)
    return Story("score", (score.idea, *facts[:1], gain, score.for_money))


def extra_roll(game: Game, best: Option, made: Option) -> Story:
    """All that can be said of two named doubles without playing them."""
    if _rolls_again(game, best) and not _rolls_again(game, made):
        return Story("extra-roll", (reason("extra-roll"),))
    assert best.chances
    assert made.chances
    return Story(GENERAL, (results.figures(game, best.chances, made.chances),))


def for_named_double(game: Game, best: Option, made: Option) -> EngineTask[Story]:
    """Compares the two doubles' best plays."""
    story = extra_roll(game, best, made)
    if story.theme != GENERAL:
        return story
    first = (yield from best_play(apply(game, Choose(_die(best))))).play
    second = (yield from best_play(apply(game, Choose(_die(made))))).play
    ends = not (_rolls_again(game, best) or _rolls_again(game, made))
    boards = Comparison(game.position, first.position, second.position, ends)
    story = for_play(game, boards, best, made)
    played = reason("played", better=format_play(first.steps), other=format_play(second.steps))
    if not (first.steps and second.steps):
        return story
    return story._replace(reasons=(*story.reasons[:2], played))


def _die(option: Option) -> int:
    action = parse_action(option.action)
    assert isinstance(action, Choose)
    return action.die


def _rolls_again(game: Game, named: Option) -> bool:
    return board_facts.plays_in_full(game.position, (_die(named), _die(named)))


def all_claims(boards: Comparison) -> Iterator[Claim]:
    return (premises.fitted_to(boards, claim) for claim in _differences(boards))


def _differences(boards: Comparison) -> Iterator[Claim]:
    yield from endings.claims(boards)
    if boards.start.contact:
        yield from hits.claims(boards)
        yield from safety.claims(boards)
    if boards.best.contact and board_facts.can_block(boards.start):
        for subject in (points, back_checkers, spares):
            yield from subject.claims(boards)


def _adjusted_for_hits(claim: Claim, hit_share: float | None) -> Claim:
    if hit_share is None or claim.fact.code not in safety.SHOTS:
        return claim
    return claim._replace(weight=claim.weight * min(max(1.6 * hit_share, 0.25), 1.4))


def _adjusted_for_gain(claim: Claim, best: Chances, made: Chances) -> Claim:
    """Safety does not explain gammons won, nor do builders or an attack explain gammons saved."""
    code = claim.idea.code
    if code in _ATTACKS and claim.fact.code == "hits-loose" and results.is_defensive(best, made):
        return claim._replace(theme="tempo", idea=reason("idea-tempo"))
    if (code in DEFENSIVE and results.is_offensive(best, made)) or (
        code in DEVELOPING and results.is_defensive(best, made)
    ):
        return claim._replace(weight=claim.weight / 3)
    return claim


def _without_lead(claim: Claim) -> Claim:
    """A lead in pips is no reason for a side that is losing all the same."""
    if claim.idea.code == "idea-race" and claim.fact.code == "breaks-contact":
        return claim._replace(idea=reason("idea-get-out"))
    idea = _WITHOUT_LEAD.get(claim.idea.code)
    return claim._replace(idea=reason(idea)) if idea else claim


def _attacked(boards: Comparison, follows: Reason | None) -> int:
    """Where the play made put a back checker that the opponent's best rolls hit, or 0."""
    if not follows or follows.code not in ("reply-hits", "reply-points-on"):
        return 0
    start, best, made = boards.sides
    fresh = (at for at in boards.targets if made[at] == 1 and not (start[at] or best[at]))
    return next((at for at in fresh if at == follows.values["point"]), 0)


def _names_blot(claim: Claim, point: int) -> bool:
    at = claim.fact.values.get("at")
    counted = (
        claim.fact.code in (*safety.SHOTS, "safeties") and isinstance(at, tuple) and point in at
    )
    return counted and claim.weight >= _LEAST_WEIGHT * 2


def _for_gammons(boards: Comparison, claims: list[Claim], idea: Reason, gammons: Reason) -> Story:
    """Gammons make most of the difference."""
    if gammons.code.startswith("wins"):
        attacking = [claim for claim in claims if claim.theme in _GAMMON_MEANS]
        others = [claim for claim in claims if claim.idea.code not in DEFENSIVE]
        means = [claim.fact for claim in (attacking or others)[:1]]
        # An opened point says nothing by itself.
        plan = [claim.idea for claim in attacking[:1] if claim.idea.code == "idea-trap"]
        return Story("gammons", (idea, *plan, *means, gammons))
    backgammon, theirs = gammons.code == "loses-backgammons", boards.best.opponent
    bears_off = rearmost(theirs) <= HOME or theirs[OFF]
    means = [claim.fact for claim in claims if claim.fact.code in _GAMMON_GUARDS][:1]
    if bears_off and (way := endings.way_home(boards, backgammon)):
        means = [way]
    elif not backgammon and len(boards.other_hits) > len(boards.hits):
        hit = reason("other-sends-back", point=max(set(boards.other_hits) - set(boards.hits)))
        return Story("gammons", (reason("idea-hit-risks-gammon"), hit, gammons))
    elif not means:
        way = endings.way_home(boards, backgammon) if boards.waits_for_shot else None
        found = safety.fewer_blots(boards) or way or safety.fewer_home_blots(boards)
        means = [found] if found else []
    return Story("gammons", (idea, *means, gammons))
