import base64
import json
import re
import zlib
from xml.etree import ElementTree

import pytest

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import parse_action, parse_position
from bgcore.formats.positions.diagram import diagram
from bgcore.learning.collections.answers import answer, marked
from bgcore.learning.collections.kept_position import Figure, KeptPosition, matching, parse_tags
from bgcore.learning.collections.quiz_link import MOST_POSITIONS, pack_quiz, unpack_quiz
from bgcore.storage.kinds.positions import KEPT, StoredPosition
from tests.formats.matches import START

OPENING = KeptPosition(
    f"{START}:31", "Club", "Make the point", ("Opening", "Ύ"), "<b>8/5 6/5</b>\nalways"
)
STORED = """{"kept": 1, "position": "standard:6,5:2:21", "collection": "Club", "name": "Last roll",
 "tags": ["race"], "note": "Count.",
 "figures": [["move 6/3", -1.0, 0.01]], "trials": 72, "added": 3}"""
LINK = (
    "eNo9jMEOwiAQRH-l2TNiwVgTrl79g4bDarEhoWBh8WDTf3fx4HFm3psN1uo_YJQA8hQcGLiGegcBr1Q8-RQLmHH7J9"
    "4LYZwwT2YQZ6ONVgxHXJp6w0JdTiFwRTg3FTI-HFhGEv3eU40keX_6uWbXkBGW9HbdcDyBOCjZi172yrJC2WNg4qJ3"
    "u38BE040qQ"
)
LINK_2 = (
    "2eNo9jMEOwiAQRHZbl2TNiwVgTrl79g4bDarEhoWBh8WDTf3fx4HFm3psN1uoZcYJQA8hQcGLiGegcBr1Q8ZbRQLmH"
    "H7J94LYZawwT2YQZa6ONVgxHXJp6w0JdTiFwRTg3FTIZbHFhGEv3eU40keXZc6uWbXkBGW9HbdcDyBOCjZai172yrJ"
    "C2WNg4qJ3u38BE040qQ"
)


def read_kept(text):
    (kept,) = KEPT.parse(text).shown()
    return kept


def test_format_1_is_read_and_written():
    kept = read_kept(STORED)
    figures = (Figure("move 6/3", -1.0, 0.01),)
    assert kept == KeptPosition(
        "standard:6,5:2:21", "Club", "Last roll", ("race",), "Count.", figures, 72, 3
    )
    assert read_kept(KEPT.item("id", StoredPosition.of(kept)).text) == kept
    assert unpack_quiz(LINK) == ("Club", (kept._replace(collection="", added=0),))


def test_version_2_of_the_link_is_read():
    assert unpack_quiz(LINK_2) == unpack_quiz(LINK)


def test_a_long_link_holds_nothing_that_a_messenger_rewrites():
    questions = tuple(KeptPosition(START, note=str(7**n)) for n in range(MOST_POSITIONS))
    packed = pack_quiz("Club", questions)
    assert re.fullmatch("2([A-Za-z0-9]{250}-)+[A-Za-z0-9]{1,250}", packed)
    assert unpack_quiz(packed) == ("Club", questions)


def test_tags_and_searching():
    assert parse_tags(" Back  game, #blitz #BLITZ;; ") == ("Back game", "blitz")
    both = [OPENING, read_kept(STORED)]
    assert matching(both, "#RACE last") == both[1:]
    assert (matching(both, "race always"), matching(both, " ")) == ([], both)


def test_a_link_shows_nothing_and_survives_mail():
    packed = pack_quiz("Club", [OPENING])
    assert not any(word in packed for word in ("8/5", "point", "always", "%", "="))
    quiz = unpack_quiz(f"{packed[:40]}\r\n {packed[40:]}.")
    assert quiz == ("Club", (OPENING._replace(collection=""),))


def test_a_link_that_is_cut_garbled_or_inflating_is_refused():
    packed = pack_quiz("Club", [OPENING])
    bomb = json.dumps({"quiz": 1, "title": " " * 5_000_000, "positions": [{"position": START}]})
    broken = [packed[:size] for size in range(len(packed) - 1)]
    broken += [
        packed[:50] + packed[51:],
        base64.urlsafe_b64encode(zlib.compress(bomb.encode())).decode(),
    ]
    for text in broken:
        with pytest.raises(BackgammonError, match="damaged or cut off"):
            unpack_quiz(text)
    with pytest.raises(FormatError, match="holds up to"):
        pack_quiz("Club", [OPENING] * (MOST_POSITIONS + 1))


def test_the_search_marks_an_answer(kernel):
    assert kernel.think(answer(OPENING)).options[0].label == "8/5 6/5"
    assert kernel.think(marked(OPENING, parse_action("6/5 8/5"))).right
    wrong = kernel.think(marked(OPENING, parse_action("24/20")))
    assert (wrong.right, wrong.options[wrong.made].label, wrong.trials) == (False, "24/20", 0)
    assert wrong.judgement.reason


def test_a_kept_rollout_overrules_the_search(kernel):
    figures = (Figure("move 24/20", 0.3, 0.01), Figure("move 8/5 6/5", 0.2, 0.01))
    kept = OPENING._replace(figures=(Figure("<b>", 1, 0), *figures), trials=72)
    assert [each.label for each in kernel.think(answer(kept)).options] == ["24/20", "8/5 6/5"]
    assert kernel.think(marked(kept, parse_action("24/21 21/20"))).right
    wrong = kernel.think(marked(kept, parse_action("8/5 6/5")))
    assert (wrong.right, wrong.trials, wrong.judgement) == (False, 72, None)
    assert wrong.loss(wrong.made) == pytest.approx(0.1)


def test_the_solver_of_a_take_is_player_0(kernel):
    kept = KeptPosition("standard:1:6x4:offer=double")
    assert kept.game.decider == 0
    assert [kernel.think(marked(kept, parse_action(a))).right for a in ("pass", "take")] == [
        True,
        False,
    ]


def test_a_diagram_shows_every_checker_from_the_deciders_side():
    game = parse_position("standard:bar,24,6x7:13x2,2:cube=2:owner=mover:offer=double")
    svg = ElementTree.fromstring(diagram(game))
    circles = [each for each in svg if each.tag.endswith("circle")]
    # Each side has one more for those that are off, and a stack shows five.
    assert [sum(c.get("fill") == ink for c in circles) for ink in ("#222", "#fff")] == [4, 8]
    texts = [each.text for each in svg if each.tag.endswith("text")]
    assert texts[24:] == ["12", "28", "7", "6", "91", "4"]
