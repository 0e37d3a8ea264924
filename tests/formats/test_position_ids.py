import json
import re
from dataclasses import replace

import pytest

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import (
    format_gnu_id,
    format_position,
    format_xgid,
    parse_position,
    write_position,
)
from bgcore.rules import Game, Phase, Resign, Settings, apply
from tests.formats.matches import START
from tests.games import random_match

BOARD = "-b----E-C---eE---c-e----B-"


def test_every_reference_xgid_gives_gnu_backgammons_id(reference):
    cases = json.loads((reference / "ids.json").read_text())
    assert len(cases) == 290
    for case in cases:
        game = parse_position(case["xgid"])
        assert format_gnu_id(game) == case.get("gnubg_doubled", case["gnubg"])
        if game.phase is Phase.DOUBLED:
            assert format_gnu_id(replace(game, phase=Phase.ROLL)) == case["gnubg"]


def test_reference_ids_come_back_but_for_the_cube_limit_and_the_order_of_the_dice(reference):
    for case in json.loads((reference / "ids.json").read_text()):
        fields = case["xgid"].split(":")[:9]
        # One board has a borne-off checker on the other side's bar.
        fields[0] = re.sub("[a-o]$", "-", fields[0])
        fields[4] = "".join(sorted(fields[4], reverse=True))
        assert format_xgid(parse_position(case["xgid"])).split(":")[:9] == fields
        for gnu_id in (case["gnubg"], case.get("gnubg_doubled", case["gnubg"])):
            assert format_gnu_id(parse_position(gnu_id)) == gnu_id


@pytest.mark.parametrize("settings", [Settings(length=3), Settings(jacoby=True, beavers=True)])
def test_every_moment_of_a_match_round_trips(settings):
    match = random_match(settings, seed=4, games=5)
    games = [entry.after for log in match.games for entry in log.entries]
    games = [game for game in games if game.phase not in (Phase.OPENING, Phase.OVER)]
    assert {game.turn for game in games if game.position.mover[25]} == {0, 1}
    for game in games:
        without_beavers = replace(game, settings=replace(settings, beavers=False))
        assert parse_position(format_gnu_id(game)) == without_beavers
        if not game.resignation:
            assert parse_position(format_xgid(game)) == game


@pytest.mark.parametrize(
    ("xgid", "turn", "fields"),
    [
        ("0:0:1:13:0:0:0:0:10", 0, ":31"),
        ("1:1:-1:00:2:4:0:7:10", 1, ":cube=2:owner=opponent:length=7:score=4-2"),
        ("0:0:1:00:6:1:1:7:10", 0, ":length=7:score=6-1:crawford=game"),
        ("0:0:1:00:0:0:1:7:10", 0, ":length=7"),
        ("0:0:-1:D:0:0:3:0:10", 1, ":offer=double:jacoby=on:beavers=on"),
        ("0:0:1:B:0:0:2:0:10", 0, ":cube=2:owner=opponent:offer=beaver:beavers=on"),
        ("0:0:1:R:0:0:2:0:10", 0, ":cube=4:owner=opponent:offer=double:beavers=on"),
    ],
)
def test_the_fields_of_an_xgid(xgid, turn, fields):
    game = parse_position(f"{BOARD}:{xgid}")
    assert (game.turn, format_position(game)) == (turn, START + fields)
    assert parse_position(format_xgid(game)) == game


@pytest.mark.parametrize(
    "text",
    [
        f"XGID={BOARD}:0:0:1:31:0:0:0:7:10",
        f"\ufeffWhat now?\r\n\r\nxgid = {BOARD}:0:0:1:31:0:0:0:7:10.\r\nX:Player 1   O:Player 2",
        f"Try this ({BOARD}:0:0:1:13:0:0:0:7:10) tonight",
        "4HPwATDgc/ABMA:cInlAAAAAAAE",
        " 4HPwATDgc/ABMA  cInlAAAAAAAE\n",
        "cInlAAAAAAAE:4HPwATDgc/ABMA",
        "GNUbg ID: 4HPwATDgc/ABMA:cInlAAAAAAAE",
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n        Match ID   : cInlAAAAAAAE\n +13-14",
        f"Here it is:\n{START}:31:length=7\nRegards",
        f"Here it is: {START}:31:length=7 and I am lost",
        f"{START.upper().replace(',', ', ')} : 31 : length = 7",
    ],
)
def test_a_position_is_found_as_pasted(text):
    assert format_position(parse_position(text)) == f"{START}:31:length=7"


def test_a_gnu_position_id_alone_is_a_money_game():
    assert format_position(parse_position("4HPwATDgc/ABMA")) == START


def test_a_gnu_id_holds_a_resignation():
    game = apply(parse_position(f"{START}:offer=double"), Resign(2))
    assert parse_position(format_gnu_id(game)) == game


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("XGID=-b----E:0:0:1:00:0:0:0:0:10", "bad-xgid"),
        (f"XGID={BOARD}:0:0:1", "bad-xgid"),
        (f"{BOARD}:0:0:2:00:0:0:0:0:10", "bad-field"),
        (f"{BOARD}:99999999999:0:1:00:0:0:0:0:10", "bad-field"),
        (f"{BOARD}:0:0:1:71:0:0:0:0:10", "bad-dice"),
        (f"{BOARD}:0:0:1:00:7:0:0:7:10", "match-over"),
        (f"{BOARD[:-1]}A:0:0:1:00:0:0:0:0:10", "too-many-checkers"),
        ("//////////////", "bad-gnu-id"),
        ("AAAAAAAAAAAAAA", "no-checkers"),
        ("4HPwATDgc/ABMA:cInlAAA", "bad-position"),
        ("Thanks to the administration", "bad-position"),
    ],
)
def test_a_bad_id_is_refused(text, code):
    with pytest.raises(BackgammonError) as refusal:
        parse_position(text)
    assert refusal.value.code == code


@pytest.mark.parametrize("write", [format_xgid, format_gnu_id])
def test_an_id_refuses_other_rule_sets(write):
    with pytest.raises(FormatError, match="cannot hold the rule set Dutch"):
        write(parse_position("dutch:handx15:handx15"))


def test_a_gnu_id_refuses_a_cube_that_it_has_no_room_for():
    with pytest.raises(FormatError, match="no room"):
        format_gnu_id(parse_position(f"{START}:cube=65536"))


@pytest.mark.parametrize(
    ("game", "kind", "missing"),
    [
        (Game.start(Settings(beavers=True)), "gnuid", "the beaver rule"),
        (Game.start(Settings(beavers=True)), "xgid", None),
        (Game.start(Settings(cube=False, length=3)), "xgid", "that the cube is not used"),
        (Game.start(Settings(length=3, crawford=False)), "gnuid", "no Crawford rule"),
        (Game.start(Settings(), score=(3, 1)), "text", "the score"),
        (Game.start(Settings(), score=(3, 1)), "gnuid", None),
        (apply(parse_position(START), Resign(1)), "xgid", "the resignation"),
    ],
)
def test_what_an_id_leaves_out_is_said(game, kind, missing):
    left_out = write_position(game, kind).left_out
    assert [missing in sentence for sentence in left_out] == ([True] if missing else [])
