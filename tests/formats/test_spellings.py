"""Positions and games as other programs and sites write them."""

import json
import random
from dataclasses import replace
from urllib.parse import quote

import pytest
from gvformat import board_to_ogid

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import format_gnu_id, format_position, format_xgid, parse_position
from bgcore.formats.files import match_warnings, read_match, read_source, write_match
from bgcore.formats.positions.any_format import find_position
from bgcore.rules import BAR, Match, Phase, Settings
from bgcore.rules.match import GameLog
from tests.games import random_match

MIDDLE = "standard:bar,14x2,13x4,8x2,6x4,3x2:bar,15,13x4,8x2,6x2,5x3,4x2:63"
GAME = parse_position(f"{MIDDLE}:cube=2:owner=opponent:length=7:score=2-4")
POSITION_ID, MATCH_ID = format_gnu_id(GAME).split(":")
XGID = format_xgid(GAME)


def moments():
    match = random_match(Settings(length=5), seed=3, games=4)
    games = [entry.after for log in match.games for entry in log.entries]
    return [game for game in games if game.phase in (Phase.ROLL, Phase.MOVE, Phase.DOUBLED)]


def test_reported_inputs(reference):
    for case in json.loads((reference / "reported.json").read_text("utf-8")):
        source = read_source(case["input"].encode(case.get("encoding", "utf-8")))
        game = getattr(source, "game", source)
        if "position" in case:
            shown = game if "=" in case["position"] else game.position
            assert format_position(shown) == case["position"], case["name"]
        else:
            assert game.result.winner == case["winner"], case["name"]
            assert list(source.players) == case.get("players", list(source.players))


@pytest.mark.parametrize(
    "text",
    [
        f" GNU Backgammon  ID de position: {POSITION_ID}\n ID de match   : {MATCH_ID}\n +13-14-",
        f"GNU Backgammon  Stellungs-ID: {POSITION_ID}\r\n   Partie-ID : {MATCH_ID}",
        f"GNU Backgammon  ポジションID：{POSITION_ID}\n マッチID：{MATCH_ID}",
        f"Код позиции: {POSITION_ID}\nКод матча: {MATCH_ID}\nCHAMPIONSHIP",
        f"Re: congratulating INTERMEDIATE\nMaç: {MATCH_ID}\nKonum: {POSITION_ID}",
        f"Position-ID: {POSITION_ID}    Match-ID: {MATCH_ID}",
        f"https://example.org/p/{quote(POSITION_ID, safe='')}%3A{MATCH_ID}/",
        f"https://example.org/?p={POSITION_ID}&m={MATCH_ID}",
        f"https://example.org/board/?xgid={XGID}&flip=1",
        f"<https://example.org/board?id={quote(XGID)}#top>",
        f"https://example.org/{quote(XGID[5:]).lower().replace(XGID[5:31].lower(), XGID[5:31])}",
        f"The XGID: {XGID}.",
        f"https://example.org/#position={quote(format_position(GAME))}&lang=de",
    ],
)
def test_ids_are_found_by_their_shape(text):
    assert format_position(parse_position(text)) == format_position(GAME)


def test_words_are_not_taken_for_ids():
    chance = random.Random(1)
    letters = "eeeaaiioonnrrsstlgwdhcm"
    words = ("".join(chance.choices(letters, k=13)) + chance.choice("gw") for _ in range(3000))
    assert find_position("Note: " + " ".join(words)) is None


def test_ogids_agree_with_the_library_that_writes_them():
    for game in moments():
        mover, opponent = game.position.mover, game.position.opponent
        points = [mover[at] - opponent[BAR - at] for at in range(1, BAR)]
        ogid = board_to_ogid(
            [opponent[BAR], *points, mover[BAR]],
            mover_is_white=game.turn == 0,
            cube_value=game.cube.value,
            cube_owner={0: "W", 1: "B", None: "N"}[game.cube.owner],
            cube_action="O" if game.phase is Phase.DOUBLED else "N",
            dice=game.dice,
            on_roll="WB"[game.decider],
            score_white=game.score[0],
            score_black=game.score[1],
            match_length=5,
            crawford=game.crawford,
        )
        assert parse_position(ogid) == game
    for wrapped in (f"OGID={ogid}", f"https://example.org/position/{quote(ogid)}?x=1", f"“{ogid}”"):
        assert parse_position(wrapped) == game


@pytest.mark.parametrize(
    ("ogid", "text"),
    [
        ("123:mno:N0N:21:W:R:0:0:3:1:3", "hypergammon:24,23,22:24,23,22:21:length=3"),
        ("j:6:N0N::B", "standard:6:6"),
        ("j:5:D0N::W:C:0:0:0:4", "standard:5:6:cube=off"),
        ("j:5:N0N::W:C:6:2:7C:4", "standard:5:6:length=7:score=2-6:crawford=game"),
        ("j:5:N0N::W:C:6:2:7L:4", "standard:5:6:length=7:score=2-6"),
    ],
)
def test_an_ogids_optional_fields(ogid, text):
    assert format_position(parse_position(ogid)) == text


SNOWIE = (
    "7;0;0;0;{};A b;;0;2;4;2;-1;-1;0;0;2;0;0;4;0;2;0;-1;0;-4;4;2;0;0;-2;0;-2;-3;-2;0;0;0;1;3;6;"
)


@pytest.mark.parametrize("text", [SNOWIE, f"Game 3, look: {SNOWIE[:-1]}\r\n"])
@pytest.mark.parametrize("on_roll", [0, 1])
def test_snowies_line(text, on_roll):
    game = parse_position(text.format(on_roll))
    assert (format_position(game), game.turn) == (format_position(GAME), 1 - on_roll)


@pytest.mark.parametrize(
    "text",
    [
        SNOWIE.format(0).replace(";4;2;-1;", ";4;3;-1;"),
        SNOWIE.format(0).replace(";0;2;4;", ";0;-2;4;"),
        SNOWIE.format(0).replace(";3;6;", ";3;7;"),
        "p:6:N0N::B",
        "j:6:N0N:70:B",
        "j:6:N0N::B:R:0:0:0:0:2",
    ],
)
def test_a_bad_field_is_refused(text):
    with pytest.raises(BackgammonError) as refusal:
        parse_position(text)
    assert refusal.value.code != "bad-position"


ROWS = "  1)                            53: 8/3 6/3\n  2)  Doubles => 2               Drops\n"


@pytest.mark.parametrize(
    ("heading", "players", "length"),
    [
        (" Ann Lee                        Bo\n", ("Ann Lee", "Bo"), 0),
        ("Look at this:\n\nAnn Bo\n\n", ("Ann", "Bo"), 0),
        ("", ("White", "Black"), 0),
        (" 5 point match\n Ann : 1                 Bo : 2\n", ("Ann", "Bo"), 5),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_game_without_a_match(heading, players, length, newline):
    match = read_match((heading + ROWS).replace("\n", newline))
    assert (match.players, match.settings.length) == (players, length)
    assert (match.game.result.winner, match.games[0].entries[1].player) == (0, 1)


def playstrategy(result, moves=";W[];B[31qtst];W[42hdfd]", white="North"):
    root = f"FF[4]CA[UTF-8]PB[South]PW[{white}]RE[{result}]GM[6]CV[1]CO[n]"
    return f"(;{root}MI[length:1][game:1][bs:0][ws:0]SU[Standard]\n\n{moves})\n"


@pytest.mark.parametrize(("result", "score"), [("1-0", (1, 0)), ("0-1", (0, 1)), ("*", (0, 0))])
def test_playstrategy_with_black_to_start(result, score):
    match = read_match(playstrategy(result))
    assert (match.score, match.games[0].plays, match_warnings(match)) == (score, 2, [])


def test_games_against_several_players_are_not_one_match():
    with pytest.raises(FormatError, match="more than one match"):
        read_match(playstrategy("1-0") + playstrategy("0-1", white="East"))


@pytest.mark.parametrize("kind", ["sgf", "mat", "json"])
@pytest.mark.parametrize("crawford", [0, 1])
def test_a_position_stays_in_or_after_the_crawford_game(kind, crawford):
    game = parse_position(f"XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:6:3:{crawford}:7:10")
    for start in (game, replace(game, phase=Phase.ROLL, dice=None)):
        text = write_match(Match(game.settings, games=(GameLog(start),)), kind).text
        assert read_match(text).game.crawford == crawford
