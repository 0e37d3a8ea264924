"""Says why one play beats another, from the weightiest claims. See docs/analysis.md."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bgcore.analysis import facts
from bgcore.analysis.claims import Boards, Claim, board_claims, borne_off, versus
from bgcore.analysis.safety import concession, safety_claims, shots_left
from bgcore.analysis.themes import GENERAL
from bgcore.engine.calls import Chances, Depth, Thinking
from bgcore.engine.checker_play import Choice, Naming, follows, judge_plays
from bgcore.engine.stakes import payments, stakes_for, unit
from bgcore.formats import format_play
from bgcore.language import N_, _
from bgcore.rules import Choose, Game, Play, Settings, apply, plays, scoring

_LEAST_WEIGHT = 0.02
_LEAST_SHARE = 0.2
"""Of the loss: a trifle is not offered as the cause of a blunder."""
_LARGE_LOSS = 0.25
_SECOND_SHARE = 0.3
_GAMMONS = {
    (False, 2): N_("{play} wins a gammon in {best:.0%} of games instead of {made:.0%}."),
    (True, 2): N_("{play} loses a gammon in {best:.0%} of games instead of {made:.0%}."),
    (False, 3): N_("{play} wins a backgammon in {best:.0%} of games instead of {made:.0%}."),
    (True, 3): N_("{play} loses a backgammon in {best:.0%} of games instead of {made:.0%}."),
}


class Reason(NamedTuple):
    theme: str
    text: str


def for_play(game: Game, best: Choice, made: Choice, depth: Depth) -> Thinking[Reason]:
    """For two plays that were judged at this depth."""
    label = format_play(best.play.steps)
    if game.settings.length:
        ranked = yield from judge_plays(for_money(game), [best.play, made.play], depth)
        if ranked[0].play == made.play:
            score = Claim(
                "score", 0, _("For money the play made is no worse, but at this score it is.")
            )
            return _told(label, [_chances(game, best, made), score], "score")
    claims = _weightiest(game, best, made, follows(game, best.play) is None)
    return _told(label, claims, claims[0].theme)


def for_naming(game: Game, best: Naming, made: Naming) -> Thinking[Reason]:
    """Compares the two doubles' best plays."""
    label = f"{best.die}-{best.die}"
    rolls_again, other = (
        facts.plays_in_full(game.position, (each.die, each.die)) for each in (best, made)
    )
    if rolls_again and not other:
        sentence = _(
            "{play} can be played in full and keeps the extra roll, which {die}-{die} loses."
        )
        return _told(label, [Claim("extra-roll", 0, sentence, {"die": made.die})], "extra-roll")
    first, second = (yield from _played(game, best)), (yield from _played(game, made))
    claims = _weightiest(game, first, second, not (rolls_again or other))
    subject = _("{double}, played {play},").format(double=label, play=format_play(first.play.steps))
    return _told(subject if first.play.steps else label, claims, claims[0].theme)


def for_money(game: Game) -> Game:
    """The same decision in a money game."""
    settings = Settings(game.settings.variant, cube=game.settings.cube)
    return replace(game, settings=settings, score=(0, 0), crawford=False)


def gammons(chances: Chances) -> tuple[float, float]:
    """Won and lost, backgammons included."""
    return chances.gammon + chances.backgammon, chances.lose_gammon + chances.lose_backgammon


def _played(game: Game, named: Naming) -> Thinking[Choice]:
    found = plays(game.position, (named.die, named.die)) or [Play((), game.position)]
    choices = yield from judge_plays(apply(game, Choose(named.die)), found, Depth(0))
    return choices[0]._replace(equity=named.equity, chances=named.chances)


def _told(subject: str, claims: list[Claim], theme: str) -> Reason:
    sentences = (
        claim.sentence.format(play=_("It") if number else subject, **claim.values)
        for number, claim in enumerate(claims)
    )
    return Reason(theme, " ".join(sentences))


def _weightiest(game: Game, best: Choice, made: Choice, turn_ends: bool) -> list[Claim]:
    """One or two claims, or else the chances."""
    boards = _boards(game, best, made)
    loss = (best.equity - made.equity) / unit(game.settings.variant)
    claims, bolder = [*board_claims(boards), *_gammon_claims(game, best, made, loss)], None
    if turn_ends:
        shots = shots_left(boards.best), shots_left(boards.made)
        claims += safety_claims(boards, *shots)
        bolder = concession(*shots)
    claims.sort(key=lambda claim: -claim.weight)
    if not claims or claims[0].weight < _least_weight(loss):
        return [_chances(game, best, made)]
    first = claims[0]
    others = (
        claim
        for claim in claims
        if claim.weight >= max(_LEAST_WEIGHT, _SECOND_SHARE * first.weight)
        and claim.theme != first.theme
    )
    second = next(others, bolder)
    return [first, second] if second else [first]


def _gammon_claims(game: Game, best: Choice, made: Choice, loss: float) -> Iterator[Claim]:
    """Only where gammons, at what they are worth at this score, make up most of the loss."""
    if not scoring.gammons_count(game):
        return
    for (loses, level), sentence in _GAMMONS.items():
        ours, others = (
            sum((each.chances.flipped() if loses else each.chances)[level - 1 : scoring.BACKGAMMON])
            for each in (best, made)
        )
        stakes = stakes_for(game, game.turn ^ loses)
        more = others - ours if loses else ours - others
        gain = more * (stakes.gain(level) - stakes.gain(level - 1))
        if more > 0.01 and gain > loss / 2:
            # A fact that shows on the board teaches more, so it leads if there is one.
            weight = max(gain / 2, _least_weight(loss))
            yield Claim("gammons", weight, _(sentence), versus(ours, others))
            if not loses and game.position.contact:
                yield borne_off(_boards(game, best, made), weight)


def _boards(game: Game, best: Choice, made: Choice) -> Boards:
    return Boards(game.position, best.play.position, made.play.position)


def _least_weight(loss: float) -> float:
    return max(_LEAST_WEIGHT, _LEAST_SHARE * min(loss, _LARGE_LOSS))


def _chances(game: Game, best: Choice, made: Choice) -> Claim:
    values = versus(best.chances.win, made.chances.win)
    variant = game.settings.variant
    if variant.pays_by_checker:
        paid = [*payments(variant), *(-each for each in payments(variant))]
        for name, chances in (("mean", best.chances), ("other", made.chances)):
            values[name] = sum(each * chance for each, chance in zip(paid, chances, strict=True))
        sentence = _(
            "{play} wins {best:.1%} of games instead of {made:.1%}, "
            "and averages {mean:+.2f} checkers instead of {other:+.2f}."
        )
        return Claim(GENERAL, 0, sentence, values)
    values["won"], values["lost"] = gammons(best.chances)
    values["other_won"], values["other_lost"] = gammons(made.chances)
    if not any(gammons(best.chances) + gammons(made.chances)):
        return Claim(
            GENERAL, 0, _("{play} wins {best:.1%} of games instead of {made:.1%}."), values
        )
    sentence = _(
        "{play} wins {best:.1%} of games instead of {made:.1%}, with gammons {won:.1%} for and "
        "{lost:.1%} against instead of {other_won:.1%} and {other_lost:.1%}."
    )
    return Claim(GENERAL, 0, sentence, values)
