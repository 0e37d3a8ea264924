import csv
import json
import random
from dataclasses import replace
from functools import cache

import pytest

from bgcore.analysis.position_kinds import kind_of
from bgcore.api.engine import Engine
from bgcore.api.finding import Query
from bgcore.cli.decisions import decision_document
from bgcore.cli.main import main
from bgcore.engine.levels import LEVELS
from bgcore.formats import format_position, parse_position
from bgcore.formats.files import write_match
from bgcore.formats.notation import place_name
from bgcore.rules import Settings
from bgcore.rules.position import pips
from bgcore.ui.app import routes
from bgcore.ui.search.refresh import Shown
from tests.games import random_match
from tests.ui import monkey
from tests.ui.driver import Driver, File

LEVEL = "expert"
MATCH = replace(random_match(Settings(length=7), 9, games=2), players=("Ann", "=Bob"))

game_at = cache(parse_position)


class Remembering:
    """A runner that judges each entry once, so that many searches are cheap."""

    def __init__(self, runner):
        self._runner, self._found = runner, {}

    def each(self, tasks):
        for variant, task in tasks:
            if task.args[1:3] not in self._found:
                self._found[task.args[1:3]] = self._runner.think(variant, task())
            yield self._found[task.args[1:3]]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("find") / "match.mat"
    path.write_text(write_match(MATCH, "mat").text)
    return path


def answer(capsys, *words, status=0):
    assert main([*map(str, words), "--level", LEVEL, "--jobs", "1"]) == status
    return capsys.readouterr()


def filters_for(decision, chance):
    """Each filter, set to let this decision in, with its meaning in terms of `review`'s JSON."""

    def game(each):
        return game_at(each["position"])

    def away(each, side):
        return game(each).settings.length - game(each).score[side]

    def lead(each):
        return pips(game(each).position.opponent) - pips(game(each).position.mover)

    def kind(each):
        position = game(each).position
        return kind_of(position.flipped() if game(each).decider else position)

    def elsewhere(each):
        ours, theirs = (game(it).position[1:3] for it in (decision, each))
        pairs = (zip(a, b, strict=True) for a, b in zip(ours, theirs, strict=True))
        return sum(abs(a - b) for side in pairs for a, b in side) // 2

    def same(value):
        return value(decision) or None, lambda each: value(each) == value(decision)

    wanted = [
        {p: chance.randint(1, side[p]) if side[p] else 0 for p in chance.sample(range(1, 26), n)}
        for side, n in zip(game(decision).position[1:3], chance.sample(range(4), 2), strict=True)
    ]
    return {
        "pattern": (
            ":".join(",".join(f"{place_name(p)}x{n}" for p, n in s.items()) for s in wanted),
            lambda each: all(
                side[place] >= count if count else not side[place]
                for side, counts in zip(game(each).position[1:3], wanted, strict=True)
                for place, count in counts.items()
            ),
        ),
        "like": (format_position(game(decision).position), lambda each: elsewhere(each) <= 6),
        "choice": same(lambda each: each["kind"]),
        "kind": same(kind),
        "theme": same(lambda each: each["theme"]),
        "dice": same(lambda each: "".join(map(str, sorted(game(each).dice or ())))),
        "cube_value": same(lambda each: game(each).cube.value),
        "mover_away": same(lambda each: away(each, 0)),
        "opponent_away": same(lambda each: away(each, 1)),
        "min_lead": (lead(decision), lambda each: lead(each) >= lead(decision)),
        "max_lead": (lead(decision), lambda each: lead(each) <= lead(decision)),
        "min_loss": (decision["loss"], lambda each: each["loss"] >= decision["loss"]),
        "size": (
            decision["grade"] or "right",
            lambda each: each["grade"] in (decision["grade"], decision["grade"] and "blunder"),
        ),
    }


def test_find_is_a_plain_filter_over_the_decisions_of_review(kernel, file, capsys):
    decisions = json.loads(answer(capsys, "review", file, "--json").out)["decisions"]
    assert {each["kind"] for each in decisions} == {"play", "double", "take"}
    takes = [each for each in decisions if each["kind"] == "take"]
    chance, runner, used = random.Random(29), Remembering(Engine(jobs=1).runner), set()
    for decision in [*takes, *chance.sample(decisions, 30)]:
        offered = chance.sample(sorted(filters_for(decision, chance).items()), chance.randint(1, 3))
        chosen = {name: (text, test) for name, (text, test) in offered if text is not None}
        players = chance.choice([(0, 1), (decision["player"],)])
        query = Query({name: text for name, (text, _test) in chosen.items()})
        found = query.decisions(MATCH, players, runner, LEVELS[LEVEL])
        plain = [each for each in decisions if each["player"] in players]
        plain = [each for each in plain if all(test(each) for _text, test in chosen.values())]
        assert list(map(decision_document, found)) == plain, chosen
        assert decision in plain
        used |= chosen.keys()
    assert used == filters_for(decisions[0], chance).keys()


def test_the_page_finds_what_the_command_finds_with_the_same_pr(kernel, file, capsys):
    page = Driver("library", kernel).send(routes.OpenFiles((File(file.read_bytes()),)))
    (form,) = monkey.forms(page.press("Select all", "Review"))
    page.send(monkey.filled(form, "submit", level=LEVEL))
    for flags, address in (
        ("--pattern 13x2:barx0 --away 7-any", "pattern=13x2:barx0&mover_away=7"),
        ("--player ann --kind play --min-loss 0.05", "player=name:Ann&choice=play&min_loss=0,05"),
        ("--kind take", "choice=take"),
    ):
        report = json.loads(answer(capsys, "find", file, "--json", *flags.split()).out)
        results = page.go(f"find&shown=120&{address}").model.state_of(Shown).results
        shown = {each.position: each.hit.loss for each, _card in results.cards}
        listed = {each["position"]: each["loss"] for each in report["decisions"]}
        assert shown == pytest.approx(listed, abs=0.0001)
        assert results.finder.count == len(report["decisions"]) > 0
        assert results.finder.rating.pr == pytest.approx(report["pr"], abs=0.001)
        assert {each["file"] for each in report["decisions"]} == {str(file)}


def test_csv_has_reviews_columns_and_a_bad_file_does_not_stop_the_rest(kernel, file, capsys):
    words = "find", file, file.parent / "gone.mat", "--player", "=Bob", "--dice", "1-3"
    printed = answer(capsys, *words, "--csv", status=1)
    rows = list(csv.DictReader(printed.out.splitlines()))
    assert {(each["name"], each["dice"], each["file"]) for each in rows} == {
        ("'=Bob", "31", str(file))
    }
    assert "gone.mat" in printed.err
    assert f"Decisions found: {len(rows)}" in answer(capsys, *words, status=1).out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--away 4", "like 4-2"),
        ("--pattern 30x2", "names no checkers"),
        ("--kind take --kind play", "one kind of decision"),
        ("--player Nobody", "No match has a player"),
    ],
)
def test_a_filter_that_cannot_be_met_is_refused_with_its_cause(file, capsys, flags, cause):
    assert cause in answer(capsys, "find", file, *flags.split(), status=1).err
