"""eXtreme Gammon's files: real ones where there are any, and ones that are put together here."""

import json
import random
import struct
import zlib

import pytest
from gvformat import convert_xg, mat_to_ogxm, write_gvab, write_gvab_v1

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import format_action, format_position, parse_position
from bgcore.formats.files import match_warnings, read_file, read_match, reading_file, write_match
from bgcore.formats.fingerprint import fingerprint
from bgcore.formats.matches.xg.reader import MAX_INFLATED
from bgcore.rules import BAR, VARIANTS, Beaver, Double, Move, Pass, Settings, Take
from tests.formats.matches import boards, results
from tests.games import random_match


def record(kind, **fields):
    raw = bytearray(2560)
    raw[8] = kind
    for place, (layout, *values) in fields.items():
        struct.pack_into(f"<{layout}", raw, int(place.removeprefix("at")), *values)
    return bytes(raw)


def board(game, player):
    own, other = game.side(player), game.side(1 - player)
    return "26b", -other[BAR], *(own[at] - other[BAR - at] for at in range(1, BAR)), own[BAR]


def header(settings, variation=0):
    return record(
        0,
        at92=("2i3?", settings.length or 99999, variation, True, settings.jacoby, settings.beavers),
        at128=("d", 45358.9),
        at880=("20s", "Zoë 😀".encode("utf-16-le")),
        at1138=("20s", "Al".encode("utf-16-le")),
    )


def records(match):
    for log in match.games:
        yield record(1, at12=("2i?", *log.start.score, log.start.crawford))
        for at, entry in enumerate(log.entries):
            sign = 1 - 2 * entry.player
            if isinstance(entry.action, Move):
                yield record(
                    3,
                    at9=board(entry.before, 0),
                    at35=board(entry.after, entry.player),
                    at64=("i", sign),
                    at100=("2i", *entry.before.dice),
                )
            elif isinstance(entry.action, Double):
                answers = (type(each.action) for each in log.entries[at + 1 : at + 3])
                replies = [{Pass: 0, Take: 1, Beaver: 2}.get(each, -1) for each in answers]
                yield record(
                    2, at12=(f"{2 + len(replies)}i", sign, 1, *replies), at36=board(entry.before, 0)
                )
        yield record(4, at24=("2i", 1 - 2 * log.game.result.winner, log.game.result.points))


def xg_file(*parts):
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(b"".join(parts))


MATCH = random_match(Settings(length=3), seed=2, games=2)
FILE = xg_file(header(MATCH.settings), *records(MATCH))


def test_real_files_give_their_games_and_scores(reference):
    for name, stated in json.loads((reference / "xg/xg.json").read_text("utf-8")).items():
        data = (reference / "xg" / name).read_bytes()
        match = read_match(data)
        length, games, score = results(match)
        assert (length, match_warnings(match)) == (stated["match_length"], [])
        assert [{"winner": match.players[w], "points": p} for _, w, p in games] == stated["games"]
        # It caps the score after a resigned match, but not the game's points.
        assert [min(points, length) for points in score] == [
            min(stated["score"][player], length) for player in match.players
        ]
        assert (match.details.event, match.details.site, match.details.round) == (
            "Open",
            "Town",
            "1",
        )
        plies = [ply for game in convert_xg(data)["games"] for ply in game["plies"]]
        theirs = {parse_position(ply["ogid_before"]).position for ply in plies if ply.get("moves")}
        ours = {entry.before.position for log in match.games for entry in log.entries}
        assert theirs <= ours


@pytest.mark.parametrize(
    ("settings", "variation"),
    [
        (Settings(length=5), 0),
        (Settings(jacoby=True, beavers=True), 0),
        (Settings(VARIANTS["nackgammon"], 3), 1),
        (Settings(VARIANTS["hypergammon"], 7), 2),
    ],
)
def test_a_match_that_was_never_analysed(settings, variation):
    match = random_match(settings, seed=5, games=3)
    read = read_match(xg_file(header(settings, variation), *records(match)))
    assert (read.settings, results(read), boards(read)) == (settings, results(match), boards(match))
    assert (read.players, read.details.date) == (("Zoë 😀", "Al"), "2024-03-07")
    assert (fingerprint(read), match_warnings(read)) == (fingerprint(match), [])


def test_an_illegal_play_stands_with_a_warning():
    before = parse_position("standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5")
    after = parse_position("standard:24x2,13x4,9,8x3,6x5:24x2,13x5,8x3,6x5")
    move = record(3, at9=board(before, 0), at35=board(after, 0), at64=("i", 1), at100=("2i", 6, 5))
    match = read_match(xg_file(header(Settings()), record(1), move))
    assert match_warnings(match) == ["Game 1, move 1: Zoë 😀 plays 6-5 illegally: 13/9."]


def test_a_file_that_holds_one_position():
    text = "standard:bar,6x2:5,4:cube=2:owner=mover:length=7:score=3-1"
    cube = record(2, at12=("6i", -1, -1, -1, 0, 0, -1), at36=board(parse_position(text, 1), 0))
    data = xg_file(header(Settings(length=7)), record(1, at12=("2i", 1, 3)), cube)
    assert format_position(read_match(data).game) == text


BEFORE = parse_position("standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5")
AFTER = parse_position("standard:24x2,13x5,8x2,6x4,5x2:24x2,13x5,8x3,6x5")


def opening_play(note=-1):
    fields = {"at64": ("i", 1), "at100": ("2i", 3, 1), "at2524": ("i", note)}
    return record(3, at9=board(BEFORE, 0), at35=board(AFTER, 0), **fields)


def second_player_doubles(*answers, note=-1):
    return record(2, at12=("5i", -1, 1, *answers), at36=board(AFTER, 0), at292=("i", note))


@pytest.mark.parametrize(
    ("answers", "actions", "cube", "score"),
    [
        ((2, 0, -1), ["beaver", "pass"], 2, (2, 0)),
        ((2, 1, -1), ["beaver", "take"], 4, (0, 0)),
        ((2, 2, 0), ["beaver", "raccoon", "pass"], 4, (0, 4)),
        ((2, 2, 1), ["beaver", "raccoon", "take"], 8, (0, 0)),
    ],
)
def test_beavers_and_raccoons(answers, actions, cube, score):
    game = record(1), opening_play(), second_player_doubles(*answers)
    match = read_match(xg_file(header(Settings(beavers=True)), *game))
    assert [format_action(entry.action) for entry in match.games[0].entries[3:]] == actions
    assert (match.game.cube.value, match.score, match_warnings(match)) == (cube, score, [])


def test_automatic_doubles_raise_the_cube_from_the_start():
    game = record(1, at64=("i", 2)), opening_play(), second_player_doubles(0, -1, -1)
    match = read_match(xg_file(header(Settings()), *game, record(4, at24=("2i", -1, 4))))
    assert (match.games[0].start.cube, match.score, match_warnings(match)) == (
        (4, None),
        (0, 4),
        [],
    )


def with_notes(data, *notes, runs=()):
    """The file as an archive that also holds these notes, and these records of rollouts."""
    lines = (rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f1\fcharset204 Arial;}}%s}" % n for n in notes)
    files = {b"temp.xgr": b"".join(runs), b"temp.xgc": b"".join(line + b"\r\n" for line in lines)}
    listing = b""
    for name, content in files.items():
        packed = zlib.compress(content)
        listing += struct.pack("<256p260x2i8x", name, len(packed), len(data) - 8232)
        data += packed
    listing = zlib.compress(listing)
    return data + listing + struct.pack("<12x3i12x", len(listing), len(data) - 8232, 1)


def test_notes_stand_at_their_plays_or_are_named_as_left_out():
    game = record(1, at56=("2i", -1, -1)), opening_play(2), second_player_doubles(1, -1, -1, note=1)
    data = xg_file(header(Settings()), *game)
    play = b"Caf\\'e9 \\{1\\}\\par\x01\x02{\\*\\generator x;}{\\f1 \\'c4\\'e0} \\u-10179?\\u-8704?!"
    contents = read_file(with_notes(data, b"Final", rb"Too \b early\b0 .\par", play))
    (match,) = contents.matches
    assert (match.details.comment, contents.left_out) == ("Final", ())
    assert match.games[0].comments == ((2, "Café {1}\nДа 😀!"), (4, "Too early."))
    assert read_file(data).left_out == ("Some notes could not be read, and are left out.",)


def test_a_rule_set_that_we_lack_is_refused_by_name():
    with pytest.raises(FormatError, match="LongGammon"):
        read_match(xg_file(header(Settings(), 3), record(1)))


@pytest.mark.parametrize("size", [4, 30, 8232, 8300, len(FILE) - 3])
def test_a_cut_file_is_refused(size):
    with pytest.raises(FormatError, match="damaged or cut off"):
        read_match(FILE[:size])


def test_a_file_that_inflates_hugely_is_refused():
    with pytest.raises(FormatError, match="far more than any match"):
        read_match(xg_file(bytes(MAX_INFLATED + 2560)))


def test_garbled_records_are_refused_or_warned_of_or_give_the_same_plays():
    whole = b"".join([header(MATCH.settings), *list(records(MATCH))[:8]])
    plays, outcomes = boards(read_match(xg_file(whole))), set()
    for seed in range(200):
        chance, data = random.Random(seed), bytearray(whole)
        places = chance.sample(range(140), chance.randint(1, 6))
        for place in places:
            data[2560 * chance.randrange(9) + place] = chance.randrange(256)
        try:
            match = read_match(xg_file(data))
        except BackgammonError:
            outcomes.add("refused")
            continue
        outcomes.add("warned" if match_warnings(match) else "read")
        # A record of another kind, or without dice, is rightly no play.
        if not match_warnings(match) and {8, *range(100, 108)}.isdisjoint(places):
            assert boards(match) == plays, seed
    assert outcomes == {"refused", "warned", "read"}


def test_reading_pauses_several_times_a_game():
    assert len(list(reading_file(FILE))) > sum(log.plays for log in MATCH.games) / 10


@pytest.mark.full
@pytest.mark.parametrize("write", [write_gvab, write_gvab_v1])
def test_ogxm_files_that_the_library_writes_of_real_matches(reference, write):
    for path in reference.glob("xg/*.xg"):
        match, again = (read_match(each) for each in (path.read_bytes(), write(convert_xg(path))))
        assert (fingerprint(again), match_warnings(again)) == (fingerprint(match), [])
        assert (results(again), again.details.date) == (results(match), match.details.date)


def test_an_ogxm_file_whole_cut_and_garbled():
    data = write_gvab(mat_to_ogxm(write_match(MATCH, "mat").text))
    assert fingerprint(read_match(data)) == fingerprint(MATCH)
    for at in range(4, len(data), 37):
        for broken in (data[:at], data[:at] + bytes([data[at] ^ 85]) + data[at + 1 :]):
            with pytest.raises(FormatError, match="damaged or cut off"):
                read_match(broken)
