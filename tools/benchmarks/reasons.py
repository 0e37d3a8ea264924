"""Lets the casual level play itself, and reports how the coach explains its errors.

python -m tools.benchmarks.reasons [--errors 1000] [--variant dutch] [--length 5] [--show 50]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from bgcore.analysis.judgement import Judgement, judge_action
from bgcore.analysis.themes import GENERAL
from bgcore.cli.kernel import Thinker
from bgcore.engine.levels import DEFAULT, LEVELS, Level
from bgcore.engine.player import decide
from bgcore.formats import format_position
from bgcore.rules import VARIANTS, Game, Match, Roll, Settings


def casual_errors(
    thinker: Thinker, settings: Settings, level: Level, seed: int = 0
) -> Iterator[tuple[Game, Judgement]]:
    """Without end: each error with the game before it, as this level judges it."""
    dice, match = random.Random(seed), Match(settings)
    while True:
        if match.game.result:
            match = match.next_game() if match.winner is None else Match(settings)
        game = match.game
        action = thinker.think(settings.variant, decide(game, LEVELS["casual"]))
        judgement = thinker.think(settings.variant, judge_action(game, action, level))
        if judgement and judgement.grade:
            yield game, judgement
        match = match.apply(action or Roll((dice.randint(1, 6), dice.randint(1, 6))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", type=int, default=1000)
    parser.add_argument("--variant", choices=VARIANTS, default="standard")
    parser.add_argument("--length", type=int, default=0, help="of the matches; 0 is for money")
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT, help="of the coach")
    parser.add_argument("--show", type=int, default=0, help="print this many reasons")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    settings = Settings(VARIANTS[arguments.variant], arguments.length)
    errors = casual_errors(Thinker(), settings, LEVELS[arguments.level], arguments.seed)
    found = list(islice(errors, arguments.errors))
    for game, judged in found[: arguments.show]:
        made = judged.advice.options[judged.made].label
        print(f"{format_position(game)}\n  {made} loses {judged.loss:.3f}. {judged.reason}")
    for grade in ("error", "blunder"):
        themes = Counter(judged.theme for _game, judged in found if judged.grade == grade)
        count = themes.total()
        specific = count - themes[GENERAL]
        print(f"{grade}s: {specific} of {count} ({specific / (count or 1):.1%}) name a cause")
        print("  " + ", ".join(f"{theme} {times}" for theme, times in themes.most_common()))


if __name__ == "__main__":
    main()
