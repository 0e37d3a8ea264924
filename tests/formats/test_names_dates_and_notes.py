"""Names in any encoding, dates, and notes."""

from dataclasses import replace

import pytest

from bgcore import language
from bgcore.formats.files import read_match, write_match
from bgcore.formats.matches.dates import day_of
from bgcore.rules import Double, Pass, Take
from tests.formats.matches import CLUB

CUBE = (Double(), Take(), Pass())
MAT = " 3 point match\n Game 1\n {} : 0          Bo : 0\n  1) 31: 8/5 6/5\n"
SGF = "(;FF[4]GM[6]CA[{}]PW[{}];W[31hefe])"
ON_WINDOWS = [
    ("Βορράς Ύψιλον", "windows-1253"),
    ("Άρης", "ISO-8859-7"),
    ("Иван Ђорђевић", "windows-1251"),
    ("Şükrü Işık", "windows-1254"),
    ("山田太郎・表", "Shift_JIS"),
    ("Zoë", "ISO-8859-1"),
]


@pytest.mark.parametrize("name", ["É", "Zoë", "Ñ", "李", "Ян", "Ύ", "é€", "😀", "ĄŁ", "Ø§"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_is_never_taken_for_anything_else(name, encoding):
    for text in (MAT.format(name), SGF.format("ISO-8859-1", name)):
        assert read_match(text.encode(encoding)).players[0] == name


@pytest.mark.parametrize(("name", "encoding"), ON_WINDOWS)
def test_a_name_is_no_reason_to_refuse_and_can_be_corrected(name, encoding):
    match = read_match(MAT.format(name).encode(encoding))
    assert match.games[0].plays == 1
    assert read_match(write_match(match.renamed(0, name), "mat").text).players == (name, "Bo")


@pytest.mark.parametrize(("name", "encoding"), ON_WINDOWS)
def test_an_sgf_file_declares_its_encoding(name, encoding):
    assert read_match(SGF.format(encoding, name).encode(encoding)).players[0] == name


@pytest.mark.parametrize("declared", ["UTF-8", "klingon", "zlib", "utf-16", "cp037", "hex"])
def test_a_wrong_declaration_does_no_harm(declared):
    assert read_match(SGF.format(declared, "Zoë").encode("cp1252")).games[0].plays == 1


@pytest.mark.parametrize("spoken", ["en", "el", "tr"])
@pytest.mark.parametrize("name", ["Zoë", "João", "Þórður", "É"])
def test_a_name_reads_the_same_in_every_language_of_the_page(spoken, name):
    language.speak(spoken)
    try:
        assert read_match(MAT.format(name).encode("cp1252")).players[0] == name
    finally:
        language.speak("en")


@pytest.mark.parametrize("text", [MAT.format("{}"), SGF.format("UTF-8", "{}")])
def test_a_name_is_the_same_from_a_mac_or_a_web_page(text):
    assert read_match(text.format("Zoe\u0308\xa0Lee")).players[0] == "Zoë Lee"


def test_a_blank_name_changes_nothing_and_controls_are_dropped():
    match = read_match(CLUB)
    assert match.renamed(1, " \n").players == match.players
    assert match.renamed(1, " A\x1b\nb ").players == (match.players[0], "A b")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *((each, "2024-03-07") for each in ("2024.03.07", "2024/3/7", "20240307", "7.3.2024")),
        *((each, "2024-03-17") for each in ("2024-03-17,18", "17/03/2024", "3/17/2024 20:15")),
        ("5/5/2024", "2024-05-05"),
        *((each, "2024-08-14") for each in ("14 Aug 2024", "August 14th, 2024", "14-AUG-2024")),
        *((each, "2024-08-14") for each in ("Wed, 14 Aug 2024 19:48", "14 de agosto de 2024")),
        *((each, "2024-03-01") for each in ("1. März 2024", "1er mars 2024", "1 Μαρτίου 2024")),
        *((each, "") for each in ("Aug 2024", "14 Jui 2024", "30 Feb 2024", "14 Cups 2024")),
        *((each, "") for each in ("3/7/2024", "2024-11", "2024", "????.??.??", "2024.02.30", "")),
    ],
)
def test_the_day(text, day):
    assert day_of(text) == day


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
def test_what_a_match_knows_about_itself_travels(kind):
    headers = {"Event": "Cup", "Round": "2", "Site": "Åre", "EventDate": "7.3.2024"}
    match = read_match("".join(f'; [{k} "{v}"]\n' for k, v in headers.items()) + MAT.format("Al"))
    assert read_match(write_match(match, kind).text).details[:4] == (
        "Cup",
        "2",
        "2024-03-07",
        "Åre",
    )


@pytest.mark.parametrize("kind", ["sgf", "json"])
def test_a_note_on_any_move_travels(kind):
    match = read_match(CLUB)
    note = '<b>Why?</b> [sic] \\ "Ύ"\n\nGame 1\n(;W[31hefe])'
    log = match.games[0]
    moves = [at for at, entry in enumerate(log.entries) if entry.is_play or entry.action in CUBE]
    for index in (-1, *moves):
        match = match.with_note(0, index, f" {index} {note}\n")
    again = read_match(write_match(match, kind).text).games[0]
    assert [again.note_on(at) for at in (-1, *moves)] == [f"{at} {note}" for at in (-1, *moves)]
    assert len(again.with_note(moves[0], " ").comments) == len(moves)


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
@pytest.mark.parametrize(
    "name", ["Al", "", "a:b", " a  b", "Zoe\u0308", "a\u200bb", "#1", "x" * 300]
)
def test_an_export_says_exactly_when_it_alters_a_name(kind, name):
    export = write_match(replace(read_match(MAT.format("Al")), players=(name, "Bo")), kind)
    written = read_match(export.text).players[0]
    said = [sentence.partition(" is written as ")[2] for sentence in export.left_out]
    assert said == [f"“{written}”."] * (written != name)
    assert kind != "json" or written == name


@pytest.mark.parametrize(
    ("stated", "kept"), [("14 Aug 2024", "2024-08-14"), ("14 Aug 2024, at night",) * 2]
)
def test_a_date_in_words(stated, kept):
    assert read_match(f'; [EventDate "{stated}"]\n' + MAT.format("Al")).details.date == kept
