import gzip
import json
from dataclasses import replace

import pytest
from hypothesis import given, strategies

from bgcore.cli.commands.info import summary
from bgcore.errors import BackgammonError
from bgcore.formats import format_gnu_id, parse_position, read_record, write_record
from bgcore.formats.files import write_match
from bgcore.formats.record import from_document, to_document
from bgcore.rules import VARIANTS, Accept, Match, Resign, Roll, Settings, apply
from bgcore.rules.dice import Seed
from bgcore.rules.match import GameLog
from tests.formats.matches import RECORD, START, fewer_examples, matches, results


def record(**fields):
    return {"format": 1, "variant": "standard", "length": 3, "games": []} | fields


@pytest.mark.parametrize("variant", VARIANTS)
@fewer_examples
@given(data=strategies.data())
def test_any_match_round_trips(variant, data):
    match = data.draw(matches(variant))
    assert read_record(write_record(match)) == match


def test_the_reference_records_give_what_they_must(reference):
    with gzip.open(reference / "records.jsonl.gz") as lines:
        cases = [json.loads(line) for line in lines]
    assert len(cases) == 150
    for case in cases:
        report = summary(from_document(case["record"]))
        assert {key: report[key] for key in case["info"]} == case["info"]
        assert report["warnings"] == []


def test_a_record_of_format_1_with_every_field_is_read_and_written_as_it_is():
    match = read_record(RECORD)
    assert results(match) == (0, [([0, 0], 0, 16), ([20, 0], 0, 5), ([25, 0], 1, 1)], [25, 1])
    assert json.loads(write_record(match)) == json.loads(RECORD)
    assert summary(match)["warnings"] == [
        "Game 2, move 1: The file gives the score as 20-0, but the games before make it 16-0.",
        "Game 2, move 1: Black plays 2-1 illegally: 13/8.",
        "Game 2, move 2: “zz” could not be read and was skipped.",
        "Game 2, move 2: The position is changed, with Weiß on roll.",
        "Game 2, move 2: Weiß doubles to 4 against the rules.",
        "Game 2, move 3: The play 2/off 1/off at the end of the game cannot have been made, "
        "and is ignored.",
        "Game 2, move 3: The file scores 5 for Weiß, where the rules give 8.",
    ]


@pytest.mark.parametrize(
    "position",
    [
        f"{START}:31:length=5:score=4-2:crawford=game",
        "XGID=-b----E-C---eE---c-e----B-:1:1:-1:00:12:3:1:0:10",
        "acey-deucey:hand,6:bar:choose",
    ],
)
def test_a_match_from_a_position_keeps_its_score(position):
    game = parse_position(position)
    match = Match(game.settings, games=(GameLog(game),))
    assert read_record(write_record(match)) == match


def test_a_position_may_bring_the_score_and_the_crawford_game():
    position = f"{START}:length=3:score=2-1:crawford=game"
    game = from_document(record(games=[{"position": position, "turn": 1, "actions": []}])).game
    assert (game.score, game.crawford) == ((1, 2), True)


def test_a_match_from_an_id_with_a_resignation_on_offer_replays():
    game = parse_position(format_gnu_id(apply(parse_position(START), Resign(2))))
    match = Match(game.settings, games=(GameLog(game),)).apply(Accept())
    assert read_record(write_record(match)).game == match.game


@pytest.mark.parametrize("kind", ["json", "mat", "sgf"])
def test_no_export_holds_the_seed_of_an_unfinished_game(kind):
    match = Match(Settings()).apply(Roll((3, 1)))
    match = match.with_log(replace(match.games[0], seed=Seed("top-secret")))
    assert "top-secret" not in write_match(match, kind).text
    assert to_document(match, private=True)["games"][0]["seed"] == "top-secret"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"length": "3"}, "“length” must be a whole number"),
        ({"players": ["One"]}, "two names"),
        ({"options": {"holland": True}}, "no setting “holland”"),
        ({"event": 3}, "“event” must be text"),
        ({"games": [{"actions": ["roll 3 1", "move 13/8"]}]}, r"Game 1, action 2 \(move 13/8\)"),
        ({"games": [{"actions": ["roll 3 1"]}, {"actions": []}]}, "Game 2: .* not finished"),
        ({"games": [{"actions": [], "score": [1, -1]}]}, "Game 1: “score”"),
        ({"games": [{"actions": [], "comments": [{"after": 1, "text": ""}]}]}, "“after”"),
        ({"games": [{"actions": [], "position": "dutch:6:6"}]}, "rule set and length"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(fields, message):
    with pytest.raises(BackgammonError, match=message):
        read_record(json.dumps(record(**fields)))


def test_the_draws_of_shared_dice_travel_also_in_an_unfinished_game():
    draws = {"first": 1, "last": 57, "values": ["ab", "cd"]}
    record = {"format": 1, "variant": "standard", "length": 1}
    record["games"] = [{"actions": ["roll 3 1"], "shared_dice": draws}]
    match = read_record(json.dumps(record))
    assert match.games[0].shared_dice == (1, 57, ("ab", "cd"))
    assert json.loads(write_record(match))["games"][0]["shared_dice"] == draws
