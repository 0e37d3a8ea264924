"""The notes and rollouts of eXtreme Gammon's files, and of lists of positions."""

import json
import random
import struct
import zlib

import pytest
from gvformat.xg import read_xg

from bgcore.cli.main import main
from bgcore.errors import FormatError
from bgcore.formats import format_play, format_position, parse_position, read_record, write_record
from bgcore.formats.files import read_file, read_match, write_match
from bgcore.formats.xg_rollouts import united
from bgcore.rules import Move, Settings
from bgcore.rules.xg_rollout import XgRollout
from tests.formats import xg_work
from tests.formats.test_xg import FILE, xg_file
from tests.formats.xg_work import FIRST, RACE, SECOND, START, archive, cube, play, run

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"
A, B = XGID.format(31), XGID.format(64)
CHANCES = (0.55, 0.17, 0.008, 0.12, 0.005)
USUAL = XgRollout(chances=CHANCES, play_level="3-ply", cube_level="XG Roller", seed=42)._replace(
    variance_reduction=True
)


def figures(rollouts):
    return {each.action: (each.equity, each.interval, each.trials) for each in rollouts}


def test_the_reference_notes_stand_on_their_plays(reference):
    def noted_plays(name):
        log = read_match((reference / name).read_bytes()).games[0]
        return [(log.entries[after - 1].before.dice, text) for after, text in log.comments]

    assert [text for _dice, text in noted_plays("inputs/xg-note.xg")] == [
        "Split while her board is small."
    ]
    log = read_match((reference / "inputs/xg-note.xg").read_bytes()).games[0]
    assert log.entries[log.comments[0].after - 1].steps[0].source == 24
    assert noted_plays("xg/xg-native-03.xg")[1][0] == (6, 6)


def test_rollouts_of_plays_and_of_the_cube_are_kept_and_evaluations_are_not():
    contents = read_file(xg_work.rolled_out_match())
    (match,) = contents.matches
    before_the_roll = format_position(match.games[0].entries[2].before)
    assert set(match.xg_rollouts) == {
        XgRollout(position, action, equity, interval, trials, *USUAL[5:])
        for position, action, equity, interval, trials in [
            (f"{START}:31", "8/5 6/5", 0.167, 0.005, 1296),
            (f"{START}:31", "24/23 13/10", -0.011, 0.007, 1296),
            (before_the_roll, "roll", 0.61, 0.01, 648),
            (before_the_roll, "double", 0.72, 0.02, 648),
        ]
    }
    assert contents.left_out == ("Of the other program's analysis, only the rollouts are kept.",)
    assert (contents.noted, read_record(write_record(match))) == ((), match)
    assert "An .sgf file does not hold eXtreme Gammon's rollouts." in write_match(match, "sgf")[1]


def test_a_note_on_no_double_stands_on_that_players_turn():
    log = read_match(xg_work.rolled_out_match()).games[0]
    assert [(log.entries[after - 1].player, text) for after, text in log.comments] == [
        (0, "The golden point."),
        (1, "No cube yet."),
    ]


def test_every_setting_is_read():
    data = xg_work.xgp(at0=("?3xi", True, 7), at28=("3i??2x2i", 3, 1, 2, False, True, 1002, 12))
    (rollout,) = read_match(data).xg_rollouts
    assert rollout.settings == ("2-ply", "3-ply red", 2, "4-ply", "XG Roller++", 7, 42, False, True)


def test_a_rollout_without_its_own_record_has_only_its_equity():
    match = read_match(archive(Settings(), play(FIRST, ("8/5 6/5", 0.167, 5))))
    assert match.xg_rollouts == (XgRollout(f"{START}:31", "8/5 6/5", 0.167, chances=CHANCES),)


def test_a_rollout_that_cannot_be_read_is_named_and_costs_nothing_else():
    candidates = ("8/5 6/5", float("nan"), 0), ("13/9", 0.5, 0)
    contents = read_file(archive(Settings(), play(FIRST, *candidates), runs=[run()]))
    assert [each.action for each in contents.matches[0].xg_rollouts] == ["13/9"]
    assert "Some rollouts could not be read, and are left out." in contents.left_out


def test_garbled_rollouts_still_give_a_record_that_opens():
    for seed in range(30):
        runs = [random.Random(seed).randbytes(2184)]
        match = read_match(archive(Settings(), cube(SECOND, 0), runs=runs))
        assert read_record(write_record(match)) == match


def test_a_real_files_analysis_marked_as_rolled_out_lands_on_its_own_decisions(reference):
    """No real file with rollouts is at hand, but their boards and equities lie where these do."""
    data = (reference / "xg/xg-native-04.xg").read_bytes()
    stream = data[8232 + int.from_bytes(data[20:24], "little") :]
    raw, best = bytearray(zlib.decompressobj().decompress(stream)), []
    for at, (kind, record) in enumerate(read_xg(data)):
        if kind == "move" and record["candidates"]:
            made = [each["is_played"] for each in record["candidates"]].index(True)
            struct.pack_into("<h", raw, 2560 * at + 1280 + 4 * made, 100)
            best.append(round(record["candidates"][made]["equity"], 4))
        elif kind == "cube" and record["equ_drop"]:
            struct.pack_into("<i", raw, 2560 * at + 92, 100)
    contents = read_file(xg_file(raw))
    (match,) = contents.matches
    entries = [entry for log in match.games for entry in log.entries]
    plays = [each for each in match.xg_rollouts if each.action not in ("roll", "double")]
    made = {
        (format_position(each.before), format_play(each.steps) or "move")
        for each in entries
        if isinstance(each.action, Move)
    }
    assert {each[:2] for each in plays} <= made
    assert {each.equity for each in plays} == set(best)
    positions = {each.position for each in match.xg_rollouts}
    assert len(positions) > len(plays) > 100
    assert positions <= {format_position(each.before) for each in entries}


@pytest.mark.parametrize(
    ("text", "turn", "answers"),
    [
        (f"{RACE}:52:cube=2:owner=opponent:length=7:score=3-1", 1, (-2, -1)),
        (f"{RACE}:cube=4:owner=mover", 1, (-1, -1)),
        (f"{RACE}:offer=double", 0, (1, -1)),
        (f"{START}:66", 0, (-2, -1)),
        (START, 1, (0, -1)),
    ],
)
def test_an_xgp_file_is_a_position_with_its_notes(text, turn, answers):
    game = parse_position(text, turn)
    records = [cube(game, answers=answers, note=0), *([play(game, note=1)] if game.dice else [])]
    data = archive(game.settings, *records, score=game.score, notes=[b"One", b"Two"])
    (noted,) = read_file(data).noted
    assert (format_position(noted.game), noted.game.turn) == (text, turn)
    assert sorted(noted.note.split()) == ["One", "Two"]


def test_a_position_that_was_saved_with_its_play_is_the_one_before_it():
    data = archive(Settings(), cube(FIRST), play(FIRST, made="8/5 6/5"))
    assert [format_position(each.game) for each in read_file(data).noted] == [f"{START}:31"]
    assert read_file(FILE).noted == ()


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (f"{A} Make the point\n{B}", ["Make the point", ""]),
        (f"1. {A} - first\n2) {B}\t# second", ["first", "second"]),
        (f'id,note\n{A},"Say ""5"", then"\n"{B}";"x"', ['Say "5", then', "x"]),
        (f'id,note\n{A},"two\n\nlines"\n,\n{B},x\n,', ["two\n\nlines", "x"]),
        (f'{A};"a; b";Book\n{B},Club,"c, d"', ["a; b;Book", "Club,c, d"]),
        (f'[code]{A}[/code] "Bold", he said\n[CODE]\n{B}\n[/CODE]', ['"Bold", he said', ""]),
        (f"```\n{A}\n{B}\n```", ["", ""]),
        (f"first;{A}\nsecond;{B}", ["first", "second"]),
        (f"Title\n{A}\nunder\n\nmore\n\n{B}\nlast", ["under\n\nmore", "last"]),
        (f"one\n{A}\ntwo\n{B}\n", ["one", "two"]),
        (f"one\n{A}\nunder\n\ntwo\n{B}\nlast", ["one\nunder", "two\nlast"]),
        (f"{A}\n4HPwATDgc/ABMA:cIkFAAAAAAAE\ntwice\nGNUID: {START}:64 ours", ["twice", "ours"]),
        (
            f"https://example.org/?xgid={A[5:]} linked\n{B} {'long ' * 600}",
            ["linked", "long " * 600],
        ),
    ],
)
def test_the_text_of_a_list_becomes_notes(text, notes):
    noted = read_file(text).noted
    assert [each.game.dice for each in noted] == [(3, 1), (6, 4)]
    assert [each.note for each in noted] == [note.strip() for note in notes]


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_rollouts_in_copied_text(space):
    text = xg_work.COPIED_PLAY + xg_work.COPIED_CUBE
    checkers, double = read_file(text.replace(" ", space)).noted
    second, best = checkers.xg_rollouts
    assert best == XgRollout(f"{START}:31", "8/5 6/5", 0.167, 0.005, 1296, *USUAL[5:])
    assert second[1:8] == ("24/23 13/10", -0.011, 0, 648, (), "2-ply", "2-ply")
    assert figures(double.xg_rollouts) == {"roll": (0.61, 0.01, 648), "double": (0.72, 0.02, 648)}
    assert {each.position for each in double.xg_rollouts} == {START}
    assert checkers.note.startswith("1. Rollout¹")


def test_a_longer_run_replaces_only_one_with_the_same_settings():
    short = USUAL._replace(trials=100, equity=0.9)
    longer, other = short._replace(trials=200, equity=0.1), short._replace(seed=7)
    assert set(united([short, other], [longer])) == {longer, other}


@pytest.mark.parametrize("row", [3, {"equity": "1"}, {"trials": 1.5}, {"chances": [None]}])
def test_a_record_with_a_bad_rollout_is_refused(row):
    record = {"format": 1, "variant": "standard", "length": 0, "games": [], "xg_rollouts": [row]}
    with pytest.raises(FormatError):
        read_record(json.dumps(record))


def test_convert_gives_an_xgp_files_position_and_keeps_a_lists_notes(tmp_path, capsys):
    def converted(content, kind):
        (tmp_path / "file").write_bytes(content)
        assert main(["convert", str(tmp_path / "file"), "--to", kind]) == 0
        return capsys.readouterr()

    made = archive(Settings(), play(FIRST, made="8/5 6/5", note=0), notes=[b"Why?"])
    out, err = converted(made, "text")
    assert (out, "Notes and rollouts are left out" in err) == (f"{START}:31\n", True)
    records = read_file(converted(f"{xg_work.COPIED_PLAY}{B} Run".encode(), "json").out).matches
    assert (len(records[0].xg_rollouts), records[1].games[0].comments) == (2, ((0, "Run"),))
