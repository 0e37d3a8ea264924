"""All that a file holds: several matches, lists of positions, and what is left out."""

import gzip

import pytest

from bgcore.errors import FormatError
from bgcore.formats import format_position
from bgcore.formats.archives import is_clutter
from bgcore.formats.files import MAX_BYTES, match_warnings, read_file, read_match, write_match
from tests.formats.matches import CLUB, START, boards

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"
REPLAY = """bgammon-replay 00000024
i 1735732800 ann bob 3 0 0 2 2 0
1 r 3-1 8/5 6/5
2 r 6-1 1/7 1/2
1 d 2 1
1 r 6-1 24/18 8/7
2 r 5-1 bar/1 12/17
1 t
"""


def mat(first, second, length=1, event=""):
    return (
        f'; [Event "{event}"]\n\n {length} point match\n\n Game 1\n'
        f" {first} : 0                      {second} : 0\n"
        "  1) 31: 8/5 6/5                  42: 8/4 6/4\n      Wins 1 point\n"
    )


def sgf(first, second, nodes=";W[31hefe]", root="RE[W+1R]", info="[game:0][ws:0][bs:0]"):
    return f"(;FF[4]GM[6]MI[length:3]{info}PW[{first}]PB[{second}]{root}{nodes})\n"


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
def test_each_match_of_a_file_is_as_in_a_file_of_its_own(kind):
    sources = mat("Ann", "Bob", 1, "Cup"), mat("Cleo", "Dirk", 3, "Final"), mat("Cleo", "Dirk", 3)
    texts = [write_match(read_match(source), kind).text for source in (*sources, CLUB)]
    assert read_file("".join(texts)).matches == tuple(map(read_match, texts))
    with pytest.raises(FormatError, match="more than one match"):
        read_match("".join(texts))


def test_a_length_above_every_game_opens_no_match():
    second = " 3 point match\n Game 2\n Ann : 1       Bob : 0\n  1) 31: 8/5 6/5\n"
    assert len(read_match(mat("Ann", "Bob", 3) + second).games) == 2


def test_a_game_with_the_colours_changed_goes_to_the_right_player():
    second = sgf("Bob", "Ann", info="[game:1][ws:0][bs:1]")
    match = read_match(sgf("Ann", "Bob") + second)
    assert (match.score, match_warnings(match)) == ((1, 1), [])


def test_a_match_that_cannot_be_read_is_named_and_the_others_open():
    contents = read_file(sgf("Ann", "Bob", root="SU[Plakoto]") + sgf("Cleo", "Dirk"))
    assert [match.players for match in contents.matches] == [("Cleo", "Dirk")]
    (sentence,) = contents.left_out
    assert sentence.startswith("Match 1 of the file is left out.")
    assert "Plakoto" in sentence


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (sgf("A", "B", "(;W[31hefe])(;W[31xuxw])"), "Variations"),
        (sgf("A", "B", "(;W[31hefe])"), None),
        (sgf("A", "B", ";W[31hefe]LU[0.1]A[0]"), "analysis"),
        (sgf("A", "B", root="WR[1500]"), "ratings"),
        (sgf("A", "B", root="TM[60]"), "clock"),
        (sgf("A", "B", root="GN[Final]"), "left out: GN."),
        (sgf("A", "B", ";W[31hefe];B[resign:1];W[reject]"), "not accepted"),
        ('; [Player 1 Elo "1500"]\n' + mat("A", "B"), "ratings"),
        ('; [Video "x"]\n; [Stake "1,000"]\n' + mat("A", "B"), "left out: Video, Stake."),
        (CLUB, None),
    ],
)
def test_what_an_import_leaves_out_is_named(text, words):
    assert [words in sentence for sentence in read_file(text).left_out] == [True] * bool(words)


@pytest.mark.parametrize(
    "lines",
    [
        [XGID.format(31), XGID.format(64)],
        ["My problems", f"1. {XGID.format(31)}", "", f"2. {START}:64", "That is all."],
        [f"Position ID: 4HPwATDgc/ABMA\nMatch ID: {each}AAAAAAAE" for each in ("cIkF", "cAkT")],
    ],
)
def test_a_list_of_positions(lines):
    contents = read_file("\r\n".join(lines))
    assert [format_position(game) for game in contents.positions] == [f"{START}:31", f"{START}:64"]
    assert (contents.matches, bool(contents.left_out)) == ((), "My problems" in lines)


def test_a_bad_line_of_a_list_is_named():
    contents = read_file(
        "\n".join([XGID.format(77), "Its note", XGID.format(31), "", XGID.format(64)])
    )
    assert [game.dice for game in contents.positions] == [(3, 1), (6, 4)]
    bad, other = contents.left_out
    assert bad.startswith("Line 1 is left out. “77” is not a roll.")
    assert other == "These lines hold no position, and are left out: 2."


def test_one_position_in_two_spellings_is_one():
    assert len(read_file(XGID.format(31) + "\n4HPwATDgc/ABMA:cIkFAAAAAAAE").positions) == 1


def test_a_gzip_file_is_unpacked_within_the_limit():
    packed = gzip.compress(CLUB.encode())
    assert read_match(packed) == read_match(CLUB)
    with pytest.raises(FormatError, match="damaged or cut off"):
        read_match(packed[:-20])
    with pytest.raises(FormatError, match="larger than"):
        read_match(gzip.compress(bytes(MAX_BYTES + 1), 1))


def test_a_macs_folder_icon_is_no_match():
    assert is_clutter("club/Icon\r")
    assert not is_clutter("club/Icon.mat")


def test_a_bgammon_replay_has_both_sides_in_the_first_players_numbering():
    match = read_match(REPLAY)
    same = read_match(
        " 3 point match\n Game 1\n ann : 0                   bob : 0\n"
        "  1) 31: 8/5 6/5                  61: 24/18 24/23\n"
        "  2)  Doubles => 2                Takes\n"
        "  3) 61: 24/18 8/7*               51: bar/24 13/8\n"
    )
    assert (boards(match), match_warnings(match)) == (boards(same), [])
    assert (match.players, match.score, match.details.date) == (
        ("ann", "bob"),
        (0, 2),
        "2025-01-01",
    )


def test_bgammon_games_make_matches_and_other_rule_sets_are_named():
    passed = "i 0 ann bob 3 0 2 0 0 0\n2 r 3-1 17/20 19/20\n1 d 2 0\n"
    contents = read_file(REPLAY + passed + "i 0 ann bob 1 0 0 1 1 0\ni 0 ann bob 1 0 0 1 1 2\n")
    assert [match.score for match in contents.matches] == [(1, 2), (1, 0)]
    assert "Tabula" in contents.left_out[0]
