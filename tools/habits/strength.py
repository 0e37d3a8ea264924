"""Sets each easy level's care, so that it has its PR in our own money games."""

from itertools import islice

from bgcore.analysis.advice import NO_DOUBLE, advise
from bgcore.analysis.judging.judgement import judge_action
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.easy_levels.habits import STYLES, appeals, plausible_plays
from bgcore.engine.levels import LEVELS
from bgcore.engine.nets import NETS
from bgcore.engine.player import decide
from bgcore.engine.stakes import unit
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import format_action
from bgcore.rules import Settings, Variant
from tools.benchmarks.rivals import kernel_with
from tools.games import BARE_NET, own_decisions

TARGETS = {"beginner": 28, "casual": 17, "intermediate": 10, "advanced": 6}
_LEAST_CARE = -9.0
"""Below this a level hunts for errors, and in its own games plays far worse than intended."""
_UNSEEN = 0.7
"""The PR that the bare net does not see, since its own errors are among a level's."""


def cares(variant: Variant, moments: int) -> dict[str, float]:
    kernel, scale = kernel_with(WEIGHTS / NETS[variant.name]), unit(variant)
    plays: dict[str, list[list[tuple[float, float]]]] = {name: [] for name in TARGETS}
    other_losses, count = dict.fromkeys(TARGETS, 0.0), 0
    settings = Settings(variant, jacoby=True)
    for seed, (game, made) in enumerate(islice(own_decisions(kernel, settings, "expert"), moments)):
        judged = kernel.think(judge_action(game, made, BARE_NET))
        if not (judged and judged.counts):
            continue
        count += 1
        ranked = kernel.think(rank_plays(game, BARE_NET))
        for name, style in STYLES.items():
            if ranked:
                choices = plausible_plays(game, ranked, style.limit)
                losses = [(ranked[0].equity - choice.equity) / scale for choice in choices]
                liked = appeals(game, choices, style.randomness, seed)
                plays[name].append(list(zip(liked, losses, strict=True)))
            else:
                action = kernel.think(decide(game, LEVELS[name], seed))
                options = kernel.think(advise(game, BARE_NET)).options
                equities = {each.action: each.equity for each in options}
                word = format_action(action) if action else NO_DOUBLE
                other_losses[name] += (max(equities.values()) - equities[word]) / scale
    return {
        name: _care(plays[name], (target - _UNSEEN) * count / 500 - other_losses[name])
        for name, target in TARGETS.items()
    }


def _care(plays: list[list[tuple[float, float]]], wanted: float) -> float:
    """At which these decisions, each a list of appeals and losses, lose what is wanted."""
    low, high = _LEAST_CARE, 50.0
    while high - low > 0.01:
        care = (low + high) / 2
        lost = sum(max((appeal - care * loss, loss) for appeal, loss in each)[1] for each in plays)
        low, high = (care, high) if lost > wanted else (low, care)
    return round(low, 1)
