import json
import re
import subprocess
import sys

import pytest

from bgcore.cli.commands.info import summary
from bgcore.errors import FormatError
from bgcore.formats import format_position
from bgcore.formats.files import MAX_BYTES, match_warnings, read_match, read_source, write_match
from bgcore.formats.intake import MAX_GAMES
from tests.formats.matches import CLUB, START, boards, results

TEXTS = {"mat": CLUB} | {kind: write_match(read_match(CLUB), kind).text for kind in ("sgf", "json")}
AS_SENT = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "no last newline": str.rstrip,
    "indented": lambda text: re.sub("(?m)^", "    ", text),
    "unindented": lambda text: re.sub("(?m)^ +", "", text),
    "one space": lambda text: re.sub(" +", " ", text),
    "tabs": lambda text: re.sub(" {2,}", "\t", text),
    "tab stops": lambda text: re.sub(
        "(?m).{8}", lambda found: re.sub(" {2,}$", "\t", found[0]), text
    ),
    "mailed": lambda text: f"Hello,\n\nGame 1 hurt: 31 (again).\n\n{text}\n-- \n1) Wins are rare\n",
}
AS_SENT_TO_PEOPLE = {
    "upper case": str.upper,
    "lower case": str.lower,
    "quoted": lambda text: re.sub("(?m)^", "> ", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "wide": lambda text: text.replace(" ", "  "),
    "coloured": lambda text: re.sub("(?m)^(.+)$", "\x1b[32m\\1\x1b[0m", text),
}
CHANGES = AS_SENT | AS_SENT_TO_PEOPLE


@pytest.fixture(scope="module")
def real_files(reference):
    entries = json.loads((reference / "matches.json").read_text(encoding="utf-8"))
    return [
        (name, entry, read_match((reference / "matches" / name).read_bytes()))
        for name, entry in entries.items()
    ]


def test_real_files_give_what_they_state(real_files):
    for name, entry, match in real_files:
        report = summary(match)
        keys = ["score_before", "winner", "points"] + ["plays"] * entry["gnubg_agrees"]
        for key in ("match_length", "players", "final_score"):
            assert report[key] == entry[key], name
        for game, stated in zip(report["games"], entry["games"], strict=True):
            assert [game[key] for key in keys] == [stated[key] for key in keys], name


def test_real_files_warn_of_their_illegal_plays_and_sound_ones_of_nothing(real_files):
    for name, entry, match in real_files:
        places = {warning.partition(":")[0] for warning in match_warnings(match)}
        illegal = {
            f"Game {number}, move {game['first_illegal_play']['play']}"
            for number, game in enumerate(entry["games"], 1)
            if "first_illegal_play" in game
        }
        assert illegal <= places, name
        edited = any("setup" in line for line in write_match(match, "json").text.splitlines())
        if not (illegal or edited or "note" in entry):
            assert not places, name


@pytest.mark.parametrize("kind", TEXTS)
def test_real_files_with_faults_survive_every_export(real_files, kind):
    for name, _entry, match in real_files:
        if match_warnings(match):
            again = read_match(write_match(match, kind).text)
            assert results(again) == results(match), name
            assert [log.game.side(0) for log in again.games] == [
                log.game.side(0) for log in match.games
            ], name
            assert kind != "json" or again == match, name


@pytest.mark.full
@pytest.mark.parametrize("change", CHANGES)
def test_real_files_read_the_same_as_sent(real_files, reference, change):
    for name, _entry, match in real_files:
        data = (reference / "matches" / name).read_bytes()
        again = read_match(CHANGES[change](data.decode("utf-8-sig", errors="replace")))
        assert boards(again) == boards(match), name
        unsettled = any("who won" in warning for warning in match_warnings(again))
        assert unsettled or results(again) == results(match), name


@pytest.mark.parametrize(
    ("kind", "change"),
    [(kind, name) for kind in TEXTS for name in (AS_SENT if kind == "json" else CHANGES)],
)
def test_a_file_as_sent_reads_like_the_clean_one(kind, change):
    clean, sent = (read_match(each(TEXTS[kind])) for each in (str, CHANGES[change]))
    assert boards(sent) == boards(clean)
    assert (results(sent), match_warnings(sent)) == (results(clean), [])


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(kind, encoding):
    assert read_match(TEXTS[kind].encode(encoding)) == read_match(TEXTS[kind])


def test_a_source_may_be_a_position():
    assert format_position(read_source(b"Position ID: 4HPwATDgc/ABMA\r\n")) == START
    with pytest.raises(FormatError, match="a position, not a match"):
        read_match(START)


REFUSED = {
    "empty": b" \n",
    "no-match": b"Dear all,\nGame 1\nwas a 7 point match.\n",
    "no-match bytes": bytes(range(256)) * 40,
    "bad-xg": b"RGMH\x01\x00\x00\x00",
    "bad-xg as text": "RGMH\x01",
    "bgf": b'{"format":"BGF","version":"1.0","compress":true}\n\x1f\x8b\x08\x00',
    "zip": b"PK\x03\x04",
    "not-json": b'{"format": 1,',
    "too-large": lambda: b" " * (MAX_BYTES + 1),
    "too-deep json": b'{"games": ' + b"[" * 200_000,
    "too-deep sgf": b"(;GM[6]" + b"(" * 200_000,
    "too-many-games mat": b"Game 1\n" * (MAX_GAMES + 1),
    "too-many-games sgf": b"(;GM[6])" * (MAX_GAMES + 1),
    "too-many-games json": b'{"format": 1, "variant": "dutch", "length": 0, "games": [0%s]}'
    % (b",0" * MAX_GAMES),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_match_or_past_a_limit_is_refused(case):
    data = REFUSED[case]
    with pytest.raises(FormatError) as refusal:
        read_source(data() if callable(data) else data)
    assert refusal.value.code == case.split()[0]


def test_brackets_in_a_name_are_not_nesting():
    name = '\\"' + "[" * 500
    record = json.dumps(json.loads(TEXTS["json"]) | {"players": [name, "Black"]})
    assert read_match(record).players[0] == name


def test_the_package_loads_neither_the_file_readers_nor_the_decoder():
    code = "import sys, bgcore.formats; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "bgcore.formats.record" in loaded
    assert not re.search("charset_normalizer|gvformat|formats.files|formats.replay", loaded)
