import json
from itertools import islice, pairwise

import pytest

from bgcore.cli.main import main
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.easy_levels.habits import STYLES, favourite_play, misjudged_cube
from bgcore.engine.levels import LEVELS
from bgcore.engine.nets import NETS
from bgcore.engine.player import decide, preferred_doubles, preferred_plays
from bgcore.engine.stakes import unit
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import format_play, parse_position
from bgcore.rules import VARIANTS, Double, Phase, Settings
from tools.benchmarks.opponents import likeness
from tools.benchmarks.rivals import kernel_with
from tools.games import BARE_NET, own_decisions
from tools.habits.people import people

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
easy = pytest.mark.parametrize("level", STYLES)


def chosen(kernel, position, level, seeds=40):
    game = parse_position(position)
    ranked = (kernel.think(preferred_plays(game, LEVELS[level], seed)) for seed in range(seeds))
    return [format_play(each[0].play.steps) for each in ranked]


def test_a_beginner_varies_with_the_seed_and_repeats_with_it(kernel):
    plays = chosen(kernel, f"{START}:21", "beginner")
    assert plays == chosen(kernel, f"{START}:21", "beginner")
    assert len(set(plays)) >= 3
    assert plays.count("6/3") <= 2


@easy
def test_it_makes_the_5_point_unless_it_is_a_beginner_on_a_bad_day(kernel, level):
    assert chosen(kernel, f"{START}:31", level).count("8/5 6/5") >= (
        24 if level == "beginner" else 38
    )


def test_a_strong_level_ignores_the_seed(kernel):
    assert len(set(chosen(kernel, f"{START}:21", "expert", 5))) == 1


@easy
def test_a_race_is_played_straight(kernel, level):
    assert set(chosen(kernel, "standard:6x2,5x2,3x2,2x2,1:6x4,5x4:32", level)) == {"3/off 2/off"}


@easy
@pytest.mark.parametrize(
    "position",
    [
        "standard:24,23x2,13x5,8x3,6x3,2:21,16,13x2,8,6x3,5x2,4x3,3x2:cube=2:owner=mover:length=3",
        START,
        "standard:2,1:1:cube=2:owner=opponent",
        "standard:2,1:1:length=5:score=2-4:crawford=game",
    ],
)
def test_it_never_doubles_as_the_underdog_or_against_the_rules(kernel, level, position):
    game = parse_position(position)
    assert not any(kernel.think(decide(game, LEVELS[level], seed)) for seed in range(40))


@easy
def test_it_cashes_a_sure_win_and_passes_a_sure_loss(kernel, level):
    game = parse_position("standard:2,1:6,5")
    sound = kernel.think(judge_cube(game, BARE_NET))
    felt = [misjudged_cube(game, sound, STYLES[level], seed) for seed in range(100)]
    assert {(each.double, each.take) for each in felt} == {(True, False)}


@easy
def test_the_trailer_doubles_at_once_after_the_crawford_game(kernel, level):
    game = parse_position(f"{START}:length=7:score=3-6")
    assert all(kernel.think(decide(game, LEVELS[level], seed)) for seed in range(20))


def test_named_doubles_are_misjudged_within_bounds():
    kernel = kernel_with(WEIGHTS / NETS["acey-deucey"])
    game = parse_position("acey-deucey:handx9,22x2,20x2,19,16:handx8,24x2,22x2,20x2,12:choose")
    found = [kernel.think(preferred_doubles(game, LEVELS["beginner"], seed)) for seed in range(30)]
    losses = {max(each.equity for each in ranked) - ranked[0].equity for ranked in found}
    assert 0 < max(losses) < STYLES["beginner"].limit * unit(game.settings.variant)


@pytest.mark.parametrize("name", VARIANTS)
def test_each_level_loses_less_than_the_one_below_and_nothing_absurd(name):
    variant = VARIANTS[name]
    kernel = kernel_with(WEIGHTS / NETS[name])
    losses = {level: [] for level in STYLES}
    moments = islice(own_decisions(kernel, Settings(variant), "expert"), 500)
    for seed, (game, _made) in enumerate(moments):
        if game.phase is Phase.MOVE and (all_ := kernel.think(rank_plays(game, BARE_NET))):
            for level, style in STYLES.items():
                made = favourite_play(game, all_, style, seed)
                losses[level].append((all_[0].equity - made.equity) / unit(variant))
    assert max(losses["beginner"]) < 0.35
    assert all(sum(weak) > 1.1 * sum(strong) > 0 for weak, strong in pairwise(losses.values()))


@pytest.mark.full
@easy
def test_its_money_doubles_come_as_the_favourite(kernel, level):
    moments = islice(own_decisions(kernel, Settings(), level), 3000)
    doubled = [game for game, made in moments if isinstance(made, Double)]
    wins = [kernel.think(judge_cube(game, LEVELS["world-class"])).chances.win for game in doubled]
    assert len(wins) > 15
    assert min(wins) >= 0.5


@pytest.mark.full
def test_the_levels_share_the_errors_of_people_that_they_were_not_fitted_to(
    kernel, reference, tmp_path
):
    found = people(reference / "matches", kernel, tmp_path, held_out=True)
    errors, shared = likeness(found, kernel)
    assert errors.total() > 500
    assert shared.total() / errors.total() >= 0.2


def test_the_command_takes_a_seed(kernel, capsys):
    for seed in range(8):
        main(["hint", f"{START}:21", "--level", "beginner", "--seed", str(seed), "--json"])
    main(["hint", f"{START}:21", "--level", "beginner", "--json"])
    lines = capsys.readouterr().out.splitlines()
    plays = [json.loads(line)["plays"][0]["notation"] for line in lines]
    assert plays == [*chosen(kernel, f"{START}:21", "beginner", 8), plays[0]]
