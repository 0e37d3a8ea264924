import csv
import html
import json
import random
import re
from contextlib import closing
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from bgcore.analysis.rollouts.rollout import roll_on, start_rollout
from bgcore.analysis.rollouts.stored import rollout_document, rollout_key
from bgcore.formats import parse_position
from bgcore.formats.files import read_match, write_match
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back, decode
from bgcore.ui.app.values import replace
from bgcore.ui.collections.state import Filter, Layout, Rename, Save
from bgcore.ui.shared.reviews import RunReview
from tests.formats.matches import CLUB, START
from tests.ui import monkey
from tests.ui.driver import Driver

MARKUP = '<img src=x onerror="alert(1)"> & "so"\ton'
OPENING, TAKE, DOUBLE = f"{START}:31", "standard:1:6x4:offer=double", "standard:5,2:1"


def keep(club, position, **fields):
    club.go(f"position={position}").send(routes.KeepPosition())
    return club.send(Save({"collection": "Club"} | fields))


@pytest.fixture
def club(kernel):
    club = Driver(kernel=kernel)
    keep(club, OPENING, name=f"Point {MARKUP}", tags="opening, <i>a b</i>", note=f"Why\n{MARKUP}")
    keep(club, TAKE, note="Hopeless [sound:x]")
    return keep(club, DOUBLE, collection="", tags="race").go("collections")


def names(club):
    return list(
        map(html.unescape, re.findall("<h3><button[^>]*><span>([^<]*)", club.page.html["screen"]))
    )


def link(club):
    club.press("Quiz link", "Copy the link")
    return club.host.copied[-1].partition("#")[2]


def test_kept_positions_outlast_a_reload_and_are_found(club):
    club = club.reloaded()
    assert names(club)[1:] == ["Take or pass?", "Double or not?"]
    assert "<img" not in club.markup
    assert names(club.send(Filter({"collection": "=Club", "search": "HOPE"}))) == ["Take or pass?"]
    assert names(club.reloaded()) == ["Take or pass?"]
    assert club.press("Take or pass?").position == TAKE


def test_a_quiz_that_is_too_long_for_a_message_says_so(club):
    assert "too long" not in club.press("Quiz link").markup
    keep(club, TAKE, note=random.Random(0).randbytes(2000).hex()).go("collections")
    assert "too long for some messengers" in club.press("Quiz link").markup


def test_keeping_a_position_again_edits_it(club):
    keep(club, TAKE, name="Drop it", note="New").go("collections")
    assert names(club)[1:] == ["Drop it", "Double or not?"]


def test_deleting_can_be_undone(club):
    club.press("Edit Take or pass?", "Delete")
    assert len(names(club.reloaded())) == 2
    assert len(names(club.press("Undo").reloaded())) == 3


def test_a_collection_is_renamed(club):
    club.go("collection=Club").press("Rename").send(Rename({"collection": "My positions"}))
    assert (len(names(club)), "Club" in club.markup, club.sheet) == (3, False, None)


def test_a_draft_outlasts_the_renaming_of_its_collection(club):
    club.go("collection=Club").press("Edit Take or pass?")
    drafted = decode(html.unescape(re.findall('data-change="([^"]*)', club.page.html["sheet"])[0]))
    club.send(replace(drafted, form={"note": "Half a thought", "collection": "Club"}), Back())
    club.press("Rename").send(Rename({"collection": "League"})).press("Edit Take or pass?")
    assert ">Half a thought</textarea>" in club.markup
    assert 'name="collection" value="League"' in club.page.html["sheet"]


def test_a_position_with_black_to_play_is_black_in_a_quiz_in_anki_and_in_print(kernel):
    def lowest_checker(markup):
        circles = re.findall(r'cy="(\d+)" r="9.3" fill="(#\w+)', markup.replace('""', '"'))
        return max(circles, key=lambda circle: int(circle[0]))[1]

    club = keep(Driver(kernel=kernel), "standard:6,5,4:6x2,1:21&turn=black").go("collections")
    solver = Driver(link(club), kernel)
    assert (solver.session.game.decider, solver.session.bottom) == (1, 1)
    assert solver.type("6/4 5/4").status.startswith(("Right", "Wrong"))
    assert lowest_checker(club.send(Back()).page.html["screen"]) == "#222"
    assert lowest_checker(club.press("Anki").host.downloads[-1][1]) == "#222"
    assert lowest_checker(club.press("Print").page.html["screen"]) == "#222"


def test_a_full_disk_is_reported_and_keeps_what_was_typed(club):
    club.host.profile.is_full = True
    keep(club, f"{START}:42", name="Typed")
    assert "not saving your work (the disk is full)" in club.model.notice.text
    assert "Typed" in names(club.reloaded().go("collections"))


def test_a_quiz_hides_each_answer_until_it_is_given(club, kernel):
    solver = Driver(link(club.go("collection=Club")), kernel)
    assert (solver.position, "Play 3-1." in solver.markup) == (OPENING, True)
    assert not re.search("Why|Point|8/5 6/5", solver.markup)
    assert "Answer first" in solver.type("hint").refusal
    assert solver.type("24/20").status.startswith("Wrong.")
    assert all(words in solver.markup for words in ("8/5 6/5", "24/20 (yours)", "Why<br>&lt;img"))
    solver = solver.reloaded().press("Next")
    assert solver.press("Pass").status == "Right."
    assert solver.press("Next").status == "1 of 2 right."
    assert not solver.saves
    solver.press("Keep these positions", "Repeat the missed").drag(8, 5).drag(6, 5)
    assert solver.press("Confirm", "Next").status == "1 of 1 right."
    assert len(names(solver.go("collections"))) == 2


def test_a_cut_link_says_so(club, kernel):
    assert "cut off" in Driver(link(club)[:-20], kernel).refusal


def test_practice_asks_every_position_in_view(club):
    club.send(Filter({"search": "race"})).press("Practise")
    assert club.press("No double").status.startswith("Wrong.")
    assert "Keep these" not in club.press("Next").markup
    assert names(club.press("Done")) == ["Double or not?"]


@pytest.mark.parametrize(
    ("position", "actions", "answer"),
    [(OPENING, ["8/5 6/5", "24/20"], "8/5 6/5"), (TAKE, [], "pass"), (DOUBLE, [], "double")],
)
def test_a_rollout_made_later_travels_in_the_link(club, kernel, position, actions, answer):
    game = parse_position(position)
    document = rollout_document(kernel.think(roll_on(start_rollout(game, actions), 72)))
    club.put_elsewhere("rollout", rollout_key(game), json.dumps(document))
    solver = Driver(link(club.go("collections")), kernel)
    while solver.position != position:
        solver.type({OPENING: "24/20", TAKE: "take"}[solver.position], "next")
    assert "Rollout, 72 trials" in solver.type(answer).markup
    assert solver.status == "Right."


def test_anki_gets_a_card_for_each_with_text_as_text(club):
    name, text = club.go("collection=Club").press("Anki").host.downloads[-1]
    lines = text.splitlines()
    assert (name, lines[4:6]) == ("Club-anki.txt", ["#notetype:Basic", "#deck:Club"])
    first, second = csv.reader(lines[6:], delimiter="\t")
    front, back = (
        ElementTree.fromstring(f"<p>{side.replace('<br>', '<br/>')}</p>") for side in first[1:3]
    )
    assert "8/5" not in "".join(front.itertext())
    assert all(words in "".join(back.itertext()) for words in (MARKUP, "8/5 6/5"))
    assert (first[3], "[sound" in second[2]) == ("opening _i_a_b_/i_", False)


@pytest.mark.full
def test_anki_itself_imports_the_cards_and_then_updates_them(club, tmp_path):
    anki = pytest.importorskip("anki.collection", reason="anki is not installed")
    file = tmp_path / "cards.txt"

    def imported(text):
        file.write_text(text, "utf-8")
        metadata = cards.get_csv_metadata(str(file), None)
        cards.import_csv(anki.ImportCsvRequest(path=str(file), metadata=metadata))
        return [cards.get_card(each) for each in sorted(cards.find_cards(""))]

    text = club.go("collection=Club").press("Anki").host.downloads[-1][1]
    with closing(anki.Collection(str(tmp_path / "cards.anki2"))) as cards:
        # Unless the file names a note type, Anki takes the last one used.
        cards.models.set_current(cards.models.by_name("Cloze"))
        first = imported(text)
        assert ["<svg" in card.question() for card in first] == [True, True]
        assert {cards.decks.name(card.did) for card in first} == {"Club"}
        second = imported(text.replace("Hopeless", "Lost"))
        assert [card.id for card in second] == [card.id for card in first]
        assert "Lost" in second[1].answer()


def test_a_collection_prints_with_its_answers_apart(club):
    printed = []
    club.host.scripts["print"] = SimpleNamespace(printPage=lambda: printed.append(club.markup))
    club.press("Print", "Print")
    questions, answers = printed[0].split(">Answers<")
    assert (questions.count('class="diagram"'), "Why" in questions) == (3, False)
    assert ("8/5 6/5" in answers, "&lt;img" in answers, "<img" in answers) == (True, True, False)
    assert "Why" not in club.send(Layout({"full": "off"})).markup


def test_a_match_prints_with_its_errors_and_notes(kernel):
    match = read_match(CLUB).renamed(0, "<u>Al</u>").with_note(0, 1, MARKUP)
    club = Driver(kernel=kernel).drop_file(write_match(match, "json").text)
    club.send(RunReview(club.session), routes.PrintMatch())
    paper = club.page.html["screen"]
    assert not re.search("<u>|<img", paper)
    assert all(words in paper for words in ("&lt;u&gt;Al", "&lt;img", "Better by"))
    every = club.send(Layout({"full": "on"})).page.html["screen"]
    assert 2 < paper.count("<figure>") < every.count("<figure>")
    assert club.send(Back()).session.match.games == match.games


@pytest.mark.full
@pytest.mark.parametrize("address", ["collections", "transcribe", "openings", "edit"])
def test_whatever_is_pressed_on_these_screens_raises_nothing(club, address):
    chance, modes = random.Random(address), set()
    for step in range(150):
        if step % 25 == 0:
            # It may have asked for a long review, which need not be waited for.
            club.send(routes.Follow({address: "on"}), wait=False)
        monkey.press_something(club, chance)
        modes.add(club.mode.feature)
    assert club.answer().host.faults == []
    assert any(feature.startswith(address[:4]) for feature in modes)
