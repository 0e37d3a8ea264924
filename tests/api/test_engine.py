import ast
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import bgcore
from bgcore.cli.main import main
from bgcore.errors import BackgammonError, FormatError
from bgcore.rules import VARIANTS, Choose, Game, Roll, Settings, apply
from tests.formats.matches import CLUB, SAMPLES, START

pytestmark = pytest.mark.usefixtures("kernel")

RACE = "standard:6,4,2,1:5,3,2"
CHOOSE = "acey-deucey:handx13,24,23:handx15:choose"


@pytest.fixture(scope="module")
def engine():
    return bgcore.Engine("expert", jobs=1)


@pytest.fixture(scope="module")
def review(engine):
    return engine.review(bgcore.open_match(SAMPLES / "club.mat"))


def opened(variant, dice=(4, 3)):
    return apply(Game.start(Settings(VARIANTS[variant])), Roll(dice))


def test_editors_see_the_names_that_there_are():
    stub = ast.parse(Path(bgcore.__file__).with_suffix(".pyi").read_text())
    imports = (node for node in stub.body if isinstance(node, ast.ImportFrom))
    declared = {alias.name: node.module for node in imports for alias in node.names}
    assert declared == {name: getattr(bgcore, name).__module__ for name in bgcore.__all__}
    assert set(ast.literal_eval(stub.body[-1].value)) == set(declared) <= set(dir(bgcore))
    assert not hasattr(bgcore, "engines")


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_plays_its_first_choice_in_every_rule_set(engine, variant):
    game = opened(variant)
    best, *others = engine.plays(game)
    assert engine.choose(game) == best.action
    assert apply(game, best.action).position.flipped() == bgcore.position(best.position).position
    assert all(0 < play.chances.win < 1 for play in (best, *others))
    assert (best.chances.gammon is None) == game.settings.variant.pays_by_checker


def test_doubles_to_name_are_ranked_like_plays(engine):
    ranked = engine.plays(CHOOSE)
    assert {each.action for each in ranked} == set(map(Choose, range(1, 7)))
    assert engine.choose(CHOOSE) == ranked[0].action


def test_the_cube_is_judged_before_the_dice_and_after_the_double(engine):
    cube = engine.cube("standard:5,2:1")
    assert (cube.double, cube.take, cube.verdict) == (True, True, "double-take")
    assert cube.chances.win == pytest.approx(19 / 36)
    assert engine.cube("standard:5,2:1:21") == engine.cube("standard:5,2:1:offer=double") == cube
    assert "Crawford" in engine.cube(f"{START}:length=5:score=4-0:crawford=game").cannot_double


def test_it_rolls_fair_dice_where_it_does_not_double(engine):
    rolls = [engine.choose("standard:6x2:1") for _throw in range(600)]
    assert {die for roll in rolls for die in roll.dice} == set(range(1, 7))


def test_two_threads_with_different_nets_get_their_own_answers(engine):
    games = [opened(name, (6, low)) for low in range(1, 6) for name in ("standard", "dutch")] * 3
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(engine.plays, games)) == engine.hints(games)


def test_an_engine_crosses_to_another_process():
    engine = bgcore.Engine("beginner", seed=3)
    copy = pickle.loads(pickle.dumps(engine))
    assert (repr(copy), copy.seed) == ("Engine('beginner', jobs=1)", 3)


def test_a_rollout_is_that_of_the_command(engine, capsys):
    found = engine.rollout(f"{RACE}:21", 20, plays=["6/3", engine.plays(f"{RACE}:21")[0]])
    main(["rollout", f"{RACE}:21", "6/3", "2/off 1/off", "--trials", "20", "--json"])
    printed = json.loads(capsys.readouterr().out)["estimates"]
    assert [(each.label, round(each.equity, 4)) for each in found] == [
        (each["label"], each["equity"]) for each in printed
    ]
    assert [each.label for each in engine.rollout(RACE, 1)] == ["No double", "Double/take"]
    searched = engine.rollout(RACE, 2, play_plies=2, cube_plies=0, cut_off=3, seed=4)
    assert searched.settings == (2, 0, 3, 4)
    flags = "--trials 2 --play-plies 2 --cube-plies 0 --cut-off 3 --seed 4"
    main(["rollout", RACE, *flags.split()])
    assert capsys.readouterr().out == f"{searched.text}\n"
    assert engine.rollout(f"{RACE}:21", 5000, until_clear=True).trials < 5000


def test_rows_are_flat_alike_and_add_up(review):
    rows = review.rows()
    assert len(rows) == len(review.decisions) > 10
    assert {tuple(row) for row in rows} == {tuple(rows[0])}
    assert {type(cell) for row in rows for cell in row.values()} <= {
        str,
        int,
        float,
        bool,
        type(None),
    }
    for player in review.players:
        lost = sum(row["loss"] for row in rows if row["name"] == player.name)
        assert lost == pytest.approx(player.error_total)
    for row in rows:
        assert row["best_equity"] - row["made_equity"] == pytest.approx(row["loss"], abs=0.002)
        assert (row["dice"] is not None) == (row["kind"] == "play")
        assert (row["made_win"] is None) == (row["made"] == "Pass")


def test_everything_prints_in_a_line(engine, review):
    match, game = bgcore.open_match(SAMPLES / "club.mat"), opened("standard")
    play, rollout = engine.plays(game)[0], engine.rollout(RACE, 1)
    values = match, match.games[0], match.game, game, game.position, play, play.chances, play.action
    values += engine, engine.cube(game), rollout, review, *review.players, *review.decisions
    assert [text for text in map(repr, values) if len(text) > 120 or "\n" in text] == []
    assert bgcore.position(repr(game)) == game
    assert "1 trial," in repr(rollout)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda engine: bgcore.Engine("strong"), FormatError, "no level “strong”"),
        (lambda engine: bgcore.Engine(jobs=0), FormatError, "from 1 up"),
        (lambda engine: engine.plays(RACE), FormatError, "no dice"),
        (lambda engine: engine.plays(None), TypeError, "text or a Game"),
        (lambda engine: engine.cube("standard::6"), BackgammonError, "is over"),
        (lambda engine: engine.hints([RACE, "nonsense"]), FormatError, "^Position 2: "),
        (lambda engine: engine.hints(RACE), TypeError, "list of positions"),
        (lambda engine: engine.rollout(RACE, trials=0), FormatError, "trials"),
        (lambda engine: engine.rollout(RACE, play_plies=1.5), FormatError, "play_plies"),
        (lambda engine: engine.review("club.mat"), TypeError, "open_match"),
        (lambda engine: bgcore.open_match("missing.xg"), FileNotFoundError, "missing.xg"),
        (lambda engine: bgcore.open_match(__file__), BackgammonError, "test_engine.py: "),
    ],
)
def test_a_refusal_names_its_cause(engine, call, error, message):
    with pytest.raises(error, match=message):
        call(engine)


def test_opening_a_file_drops_nothing_in_silence(tmp_path):
    (file := tmp_path / "match.txt").write_text(CLUB * 2, "utf-8")
    with pytest.raises(FormatError, match="holds 2 matches"):
        bgcore.open_match(file)
    file.write_text("(;GM[6]PW[Ann]PB[Bob] (;W[31hefe]) (;W[31xuxw]))")
    with pytest.warns(UserWarning, match="Variations are left out"):
        assert bgcore.open_match(file).players == ("Ann", "Bob")
