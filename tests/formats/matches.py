"""Matches for the tests of the formats."""

from dataclasses import replace
from pathlib import Path

from hypothesis import settings, strategies

from bgcore.cli.commands.info import summary
from bgcore.rules import VARIANTS, Settings
from tests.games import random_match

SAMPLES = Path(__file__).parent / "samples"
CLUB = (SAMPLES / "club.mat").read_text(encoding="utf-8")
RECORD = (SAMPLES / "record-1.json").read_text(encoding="utf-8")
START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"

fewer_examples = settings(max_examples=settings().max_examples // 3)
"""For properties of whole games, where one example has hundreds of cases."""

_OPTIONS = {
    "length": strategies.sampled_from([0, 0, 1, 3, 7]),
    "cube": strategies.sampled_from([True, True, False]),
    "crawford": strategies.booleans(),
    "jacoby": strategies.booleans(),
    "beavers": strategies.booleans(),
    "automatic_doubles": strategies.integers(0, 2),
    "stake_doubles": strategies.booleans(),
}


@strategies.composite
def matches(draw, variant):
    """Two random games, of which the last may be cut short."""
    rules = draw(strategies.builds(Settings, strategies.just(VARIANTS[variant]), **_OPTIONS))
    match = random_match(rules, draw(strategies.integers(0, 2**32)), games=2)
    log = match.games[-1]
    kept = draw(strategies.none() | strategies.integers(0, len(log.entries)))
    return match.with_log(replace(log, entries=log.entries[:kept]))


def results(match):
    """What another program has to agree on."""
    report = summary(match)
    games = [(game["score_before"], game["winner"], game["points"]) for game in report["games"]]
    return report["match_length"], games, report["final_score"]


def boards(match):
    """Each player's checkers after every play."""
    return [
        [(entry.after.side(0), entry.after.side(1)) for entry in log.entries if entry.is_play]
        for log in match.games
    ]
