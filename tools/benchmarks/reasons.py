"""Reports how errors are explained: those in a folder of matches, or else the casual level's.

python -m tools.benchmarks.reasons [FOLDER] [--errors 1000] [--variant dutch] [--show 50]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bgcore.analysis.judging.explanation import explain
from bgcore.analysis.judging.judgement import Judgement, judge_action
from bgcore.analysis.themes import GENERAL
from bgcore.api.runner import Runner
from bgcore.engine.levels import DEFAULT, LEVELS, Level
from bgcore.engine.player import decide
from bgcore.formats import format_position
from bgcore.formats.files import read_match
from bgcore.rules import VARIANTS, Action, Game, Match, Roll, Settings

_PLAYED_BY_PROGRAMS = ("generated", "raccoonbot", "bgblitz-dueller")


def casual_errors(
    engine: Runner, settings: Settings, level: Level, seed: int = 0
) -> Iterator[tuple[Game, Judgement]]:
    """Endlessly yields each error with the game before it, as this level judges it."""
    dice, match = random.Random(seed), Match(settings)
    while True:
        if match.game.result:
            match = match.next_game() if match.winner is None else Match(settings)
        game = match.game
        action = engine.think(settings.variant, decide(game, LEVELS["casual"]))
        judgement = engine.think(settings.variant, judge_action(game, action, level))
        if judgement and judgement.grade:
            yield game, judgement
        match = match.apply(action or Roll((dice.randint(1, 6), dice.randint(1, 6))))


def real_errors(engine: Runner, folder: Path, level: Level) -> Iterator[tuple[Game, Judgement]]:
    """Each error in these matches, once. Files that programs played are left out."""
    seen = set()
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_PLAYED_BY_PROGRAMS):
            continue
        match = read_match(path.read_bytes())
        for entry in (entry for log in match.games for entry in log.entries):
            game, action = entry.before, entry.action
            if isinstance(action, Action) and (key := format_position(game)) not in seen:
                judgement = engine.think(game.settings.variant, judge_action(game, action, level))
                if judgement and judgement.grade:
                    seen.add(key)
                    yield game, judgement


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--errors", type=int, default=1000)
    parser.add_argument("--variant", choices=VARIANTS, default="standard")
    parser.add_argument("--length", type=int, default=0, help="of the matches; 0 is for money")
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT, help="of the review")
    parser.add_argument("--show", type=int, default=0, help="print this many reasons")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    settings = Settings(VARIANTS[arguments.variant], arguments.length)
    engine, level = Runner(), LEVELS[arguments.level]
    if arguments.folder:
        errors = real_errors(engine, arguments.folder, level)
    else:
        errors = casual_errors(engine, settings, level, arguments.seed)
    found = list(islice(errors, arguments.errors))
    for game, judged in found[: arguments.show]:
        told = engine.think(game.settings.variant, explain(game, judged, level))
        print(f"{format_position(game)}\n  {told.made.label} loses {judged.loss:.3f}. {told.text}")
    for grade in ("error", "blunder"):
        themes = Counter(judged.theme for _game, judged in found if judged.grade == grade)
        count = themes.total()
        specific = count - themes[GENERAL]
        print(f"{grade}s: {specific} of {count} ({specific / (count or 1):.1%}) name a cause")
        print("  " + ", ".join(f"{theme} {times}" for theme, times in themes.most_common()))


if __name__ == "__main__":
    main()
