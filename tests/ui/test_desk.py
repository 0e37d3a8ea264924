import html
import json
import re

import pytest

from bgcore.analysis.rollouts.stored import read_rollout
from bgcore.formats import parse_position
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Hint, Key
from bgcore.ui.app.messages import Back
from bgcore.ui.app.values import replace
from bgcore.ui.desk import messages as m
from bgcore.ui.desk import tools
from bgcore.ui.desk.opinion import opinion_of
from bgcore.ui.shared.reviews import review_of
from bgcore.ui.shell.messages import Resized
from tests.ui import monkey
from tests.ui.driver import Driver
from tests.ui.test_library import file, season

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
RACE = "standard:10x2,8x3,6x4,5x3,4x3:11x3,10x2,6x4,5x3,4x3"
PRIME = "standard:10x3,9x2,8x2,7x2,6x2,5x2:24x2,13x5,8x3,6x5"
ENDING = "standard:8,6x2,5x2,4,2,1:7,6x2,5x2,3:21"
PHONE, VAST = Resized(1.4, 360, 640), Resized(1.4, 1920, 1080)


def desk(kernel, position):
    return Driver(f"position={position}", kernel)


def played(kernel, *commands, address="play=standard&dice=manual&white=Ann"):
    page = Driver(address, kernel).type(*commands, "resign 1", "accept")
    return page.send(routes.Review()).send(Back())


def blundered(kernel):
    return played(kernel, "roll 3 1", "6/3 6/5", "roll 6 1", "13/7 8/7", "roll 4 2", "8/2")


def shown(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.page.html["coach"])).split())


def keys(page, *names):
    return page.send(*map(Key, names))


def fill(page, field, event, **values):
    form = next(f for f in monkey.forms(page) if any(each["name"] == field for each in f[1]))
    return page.send(monkey.filled(form, event, **values))


def test_any_play_can_be_tried_and_costs_what_a_review_says(kernel):
    page = blundered(kernel)
    loss = review_of(page.model, page.session).findings[page.mode.cursor].judgement.loss
    page = desk(kernel, f"{START}:31").drag(6, 3).drag(6, 5)
    assert f"6/5 6/3 is a blunder, and loses {loss:.3f}" in shown(page)
    assert (page.position, page.saves) == (f"{START}:31", {})
    assert "6/5 6/3" in [names[1].strip() for names, sent in page.buttons() if type(sent) is m.Pick]
    assert keys(page, "u", "u").mode.turn is None


def test_a_line_is_followed_and_left_again(kernel):
    page = blundered(kernel)
    match, save = page.session.match, page.save
    keys(page, "ArrowUp")
    page.type("8/5 6/5", "", "roll 6 5").press("Follow")
    assert page.position == "standard:24x2,13x5,8x2,6x4,5x2:24,13x6,8x3,6x5"
    assert keys(page, "ArrowLeft").position.endswith(":65")
    assert page.press("Come back").position == f"{START}:31"
    assert (page.session.match, page.save) == (match, save)


def test_keys_jump_from_error_to_error(kernel):
    page = blundered(kernel)
    assert keys(page, "n").position.endswith(":42")
    assert "No more errors" in keys(page, "n").status
    assert keys(page, "p").position == f"{START}:31"
    assert page.page.html["moves"].count("??") == 2


def test_a_phone_shows_an_error_with_its_reason_and_keeps_to_a_chosen_tab(kernel):
    page = blundered(kernel).send(PHONE)
    assert ("is a blunder" in shown(page), page.page.html["moves"]) == (True, "")
    assert "Best: 13/7 8/7" in shown(keys(page, "ArrowRight"))
    assert "??" in keys(page.press("Moves"), "n").page.html["moves"]


def test_the_depth_can_be_chosen(kernel):
    page = desk(kernel, f"{START}:43")
    assert opinion_of(page.model).best.plies == 2
    assert opinion_of(page.press("0-ply").model).best.plies < 2


def test_two_plays_are_compared_roll_by_roll(searching_kernel):
    page = desk(searching_kernel, f"{START}:43")
    first, *_others, fifth = opinion_of(page.model).advice.options[:5]
    fill(page, "a", "change", a=fifth.action, b=first.action)
    one, other = opinion_of(page.model).pair
    mean = float(re.search(r"rolls: (\S+) on average", shown(page))[1].replace("−", "-"))
    assert (one.label, mean) == (fifth.label, pytest.approx(one.equity - other.equity, abs=1e-3))
    assert page.page.html["coach"].count('<svg class="board"') == 2
    page.send(next(sent for _names, sent in page.buttons() if isinstance(sent, m.FollowReply)))
    assert page.position.endswith(":11")


def test_a_tap_on_a_score_sets_it_and_leaves_the_table_as_it_is(kernel):
    page = desk(kernel, f"{RACE}:jacoby=on")
    cells = [names[0] for names, sent in page.buttons() if isinstance(sent, m.SetScore)]
    assert len(cells) == 36 + 2 * 12 + 2
    name = next(each for each in cells if each.startswith("2-away, 2-away: Double, pass"))
    assert page.press(name).position == f"{RACE}:length=2"
    assert "Double, pass" in page.page.html["aloud"]
    assert "It was: Double, take." in shown(page)
    assert "32.3% dead" in shown(page)
    assert [names[0] for names, sent in page.buttons() if isinstance(sent, m.SetScore)] == cells
    assert page.send(m.SetScore(0, 0, False)).position == f"{RACE}:jacoby=on"


def test_a_cell_in_question_is_marked_until_it_has_the_verdict_that_a_tap_gives(
    kernel, monkeypatch
):
    monkeypatch.setattr(tools, "headings", lambda _game: [tools.Heading(3), tools.Heading(4)])
    page = desk(kernel, RACE)
    page.send(routes.Follow({"position": PRIME}), wait=False)
    page.think(until=lambda: len(tools.cells(page.model, page.mode)) == 5)
    assert tools.cells(page.model, page.mode)[3, 4, False].provisional
    assert "? Rolling out…" in shown(page)
    page.settle()
    assert "Rolling out…" not in page.page.html["coach"]
    cell = tools.cells(page.model, page.mode)[3, 4, False]
    assert cell.advice == opinion_of(page.send(m.SetScore(3, 4, False)).model).advice


def test_a_beavers_equity_is_not_called_a_takes(kernel):
    assert "Double/beaver −2.000" in shown(desk(kernel, "standard:6,6:1:beavers=on"))
    assert "Double/take −1.556" in shown(desk(kernel, "standard:6,6:1"))


def test_a_change_compares_a_beaver_only_with_a_beaver(kernel):
    page = desk(kernel, "standard:4,3:1:beavers=on").press("What if")
    fill(page, "move", "submit", player="0", move="4/5")
    assert "Change: No double −0.167 · Double/beaver −0.667" in shown(page)
    fill(page, "move", "submit", player="0", move="5/1")
    assert "Change: No double +" in shown(page)
    assert "· Double/" not in shown(page)


def test_a_play_has_a_table_of_scores_too(kernel):
    page = desk(kernel, f"{START}:43").press("Scores")
    best = {
        sent[:3]: names[0]
        for names, sent in (
            (n, tuple(vars(s).values())) for n, s in page.buttons() if isinstance(s, m.SetScore)
        )
    }
    assert "13/10 13/9" in best[2, 1, True]
    assert "24/" in best[1, 2, True]


def test_checkers_cube_and_score_can_be_changed(kernel):
    page = desk(kernel, RACE).press("What if")
    assert "No double, take" in page.drag(14, 19).page.html["aloud"]
    assert page.position == "standard:10x2,8x3,6x4,5x3,4x3:11x2,10x2,6x5,5x3,4x3"
    assert re.search(r"It was: Double, take. Change: No double −0\.\d+", shown(page))
    assert "Both sides" in page.tap(10, 19).refusal
    assert page.mode.held is None
    fill(page, "move", "submit", player="0", move="10/off").press("Black owns 2")
    fill(page, "mover", "change", mover="5")
    expected = "standard:10,8x3,6x4,5x3,4x3:11x2,10x2,6x5,5x3,4x3:cube=2:owner=opponent"
    assert page.position == f"{expected}:length=5"
    assert page.reloaded().position == page.position
    assert "still needs" in fill(page, "mover", "change", mover="-1").refusal
    assert page.press("Come back").position == RACE


def test_an_offered_change_flips_the_verdict(kernel):
    page = desk(kernel, RACE).press("What if")
    names, sent = next(each for each in page.buttons() if isinstance(each[1], m.MoveChecker))
    assert opinion_of(page.send(sent).model).advice.summary == names[1] != "Double, take"


def test_a_race_shows_each_count_beside_the_engine(kernel):
    text = shown(desk(kernel, RACE).press("Race"))
    assert "Keith count 108 104 Double, take" in text
    assert re.search(r"Engine 7\d\.\d% 2\d\.\d% Double, take", text)


def kept(page):
    (text,) = page.texts("rollout").values()
    return read_rollout(json.loads(text))


def test_a_rollout_stops_by_itself_is_kept_and_can_be_extended(kernel):
    page = desk(kernel, RACE).press("Roll out")
    trials = kept(page).trials
    assert f"Rollout, {trials} games · The choice is clear" in shown(page)
    again = page.reloaded()
    assert shown(again) == shown(page)
    assert kept(again.press("Extend")).trials == 2 * trials


def test_a_rollout_can_be_stopped_and_goes_on(kernel):
    page = desk(kernel, RACE).send(m.ToggleRollout(), wait=False)
    page.think(until=lambda: "18 games" in shown(page))
    assert "18 games · Still open" in shown(page.press("Stop"))
    assert kept(page.press("Roll out")).trials > 18


def test_a_rollout_that_cannot_be_read_is_set_aside(kernel):
    page = desk(kernel, RACE).put_elsewhere("rollout", RACE, '{"rollout": 9}')
    assert "cannot be read" in page.model.notice.text
    (aside,) = page.press("Roll out").texts("unreadable").values()
    assert (json.loads(aside)["text"], kept(page).trials > 0) == ('{"rollout": 9}', True)


def test_a_rollout_replaces_the_verdict_in_the_review(kernel):
    page = played(kernel, "6/3", address=f"position={ENDING}&opponent=human&dice=manual")

    def judgement(page):
        return review_of(page.model, page.session).findings[page.mode.cursor].judgement

    searched = judgement(page)
    rolled = judgement(page.press("Roll out").reloaded())
    estimates = {each.label: each.equity for each in kept(page).estimates}
    assert (searched.trials, rolled.trials) == (0, kept(page).trials)
    assert rolled.loss == pytest.approx(max(estimates.values()) - estimates["6/3"], abs=1e-4)


def test_a_note_on_the_whole_match_stands_at_its_first_decision(kernel):
    page = blundered(kernel)
    match = page.session.match
    noted = replace(match, details=replace(match.details, comment="The club final"))
    page.send(routes.Study(replace(page.session, id="", match=noted)))
    assert page.status.endswith("The club final")
    assert "final" not in keys(page, "ArrowRight").status


def test_a_note_stays_text_and_keeps_the_review(kernel):
    page = blundered(kernel).press("Note")
    page.send(m.SaveNote(page.mode.cursor, {"note": "<b>Why?</b>"}))
    assert "??" in page.page.html["moves"]
    page = page.reloaded()
    assert page.status.endswith("<b>Why?</b>")
    assert "&lt;b&gt;Why?" in page.press("Note").page.html["sheet"]


def test_an_open_decision_is_judged_only_when_asked_and_counts_as_help(kernel):
    page = Driver("play=standard&dice=manual", kernel).type("roll 3 1", "8/5 6/5", "roll 4 2")
    page.send(routes.Look(page.session.end))
    assert ("8/4 6/4" in page.markup, page.session.match.helped) == (False, False)
    assert "8/4 6/4" in shown(page.send(Hint()))
    assert page.press("Resume").session.match.helped


@pytest.mark.parametrize(
    "position",
    [
        "dutch:handx9,22x2,19x2,14x2:handx11,20x2,12x2",
        "hypergammon:24,23,22:24,23,22:43",
        "acey-deucey:13,6x3:20,6x2:21:length=20:score=3-5",
        "acey-deucey:6,5,4,3:6x9:choose",
        "acey-deucey:6,5,4,3:6x9",
        "standard:2,1:6x2:65",
        "standard:bar:6x2,5x2,4x2,3x2,2x2,1x2:65:cube=off",
        "standard:5,2:1:offer=double:length=5:score=3-1",
        "standard:4x2:1:cube=2:owner=opponent:offer=beaver:beavers=on",
        "standard:8,6x3:7,6x3:length=3:score=2-0:crawford=game",
    ],
)
@pytest.mark.parametrize("window", [PHONE, VAST])
def test_every_tab_answers_in_every_kind_of_decision(kernel, position, window):
    page = desk(kernel, position).send(window).press("0-ply")
    tabs = [sent for _names, sent in page.buttons() if isinstance(sent, m.ShowTab)]
    for tab in tabs:
        assert "EngineTask" not in shown(page.send(tab))
    assert parse_position(keys(page, "f").position) != parse_position(position)


@pytest.mark.parametrize("is_known", [False, True])
def test_a_reload_keeps_the_user_at_the_bottom_of_an_opened_file(is_known):
    page = Driver().send(routes.OpenFiles((file(2, ("Cy", "Ann")),))).press("Ann")
    if is_known:
        page.send(routes.OpenFiles((file(3, ("Bob", "Ann")),)))
    assert (page.session.bottom, page.reloaded().session.bottom) == (1, 1)


def test_a_best_play_is_called_so_and_no_other_is_blamed(kernel):
    page = keys(blundered(kernel), "ArrowRight")
    assert "Black : 13/7 8/7 is the best choice." in shown(page)
    assert not re.search("is an? (error|blunder)|made (error|blunder)", page.page.html["coach"])
    assert re.search("is an? (error|blunder)", shown(keys(page, "ArrowDown")))


def test_a_tried_blunder_is_ranked_below_better_plays(kernel):
    page = desk(kernel, f"{START}:31").type("6/3 6/5")
    rows = [names for names, sent in page.buttons() if type(sent) is m.Pick]
    losses = [float(names[-1].lstrip("−")) for names in rows[1:]]
    assert (rows[-1][1].strip(), losses) == ("6/5 6/3", sorted(losses))
    above = opinion_of(keys(page, "ArrowUp").model).picked
    assert above.label not in ("8/5 6/5", "6/5 6/3")


def test_a_missed_double_shares_the_row_of_its_play(kernel):
    address = f"position={RACE}&opponent=human&dice=manual"
    page = played(kernel, "roll 2 1", "10/7", "roll 2 1", "11/8", address=address)
    first_row = re.search("<tr><th>1</th>.*?</tr>", page.page.html["moves"])[0]
    assert all(words in first_row for words in ("No double", "10/7", "11/8"))


@pytest.mark.parametrize("offer", ["", ":offer=double"])
def test_match_chances_reach_the_intervals_and_the_cubes_boxes(kernel, offer):
    page = desk(kernel, f"{RACE}{offer}:length=3").press("Roll out", "Match %")
    # A pass leaves the doubler at 2-away, 3-away.
    assert "Double/pass 59.95%" in shown(page)
    intervals = re.findall(r"±(\S+)", shown(page))
    assert {each[-1] for each in intervals} == {"%"}
    widest = max(each.interval for each in opinion_of(page.model).advice.options)
    assert max(float(each[:-1]) for each in intervals) == pytest.approx(9.95 * widest, abs=0.01)


def test_the_edges_of_the_window_are_in_order_and_an_empty_part_is_not_named(kernel):
    page = desk(kernel, "XGID=aa-BBBB-B---cD---b-d-bb-A-:0:0:1:00:1:3:0:7:10")
    window = tools.window(opinion_of(page.send(m.SetScore(2, 4, False)).model)).answer(page.model)
    assert window.double <= window.cash <= window.too_good
    assert re.findall(r"(\w+) ≥", shown(page)) == ["good"]


def test_a_reload_keeps_the_user_at_the_bottom_of_a_match_from_the_list():
    page = season().press("Ann", "2025-04-01 (en) · Match to 1")
    assert (page.session.bottom, page.reloaded().session.bottom) == (1, 1)
