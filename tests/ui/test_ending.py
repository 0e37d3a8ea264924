import html
import re
from dataclasses import replace

import pytest

from bgcore.analysis.review.highlights import Highlights, Swing
from bgcore.analysis.review.match_review import examine, moments, totals
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.ui.app import values
from bgcore.ui.app.match.seats import Computer, Local
from bgcore.ui.app.messages import Back
from bgcore.ui.app.model import Device
from bgcore.ui.review import result_card
from bgcore.ui.review.live import LiveReview
from bgcore.ui.shared.reviews import LoadReview, in_order, review_of
from tests.ui.driver import Driver
from tests.ui.test_taking_back import against, play

GAME = "roll 3 1", "6/5 6/3", "roll 6 1", "13/7 8/7", "roll 2 1", "13/11 24/23", "roll 6 6"
END = "24/18(2) 13/7(2)", "resign 1", "accept"


def played(kernel, *commands, length=0):
    page = Driver(f"play=standard&opponent=human&dice=manual&length={length}", kernel)
    return page.prefer(figures="on").type(*commands)


def card(page):
    return page.page.html["result"]


def figures(page):
    return re.findall(r"<td>([^<]+)</td>", card(page))


def judged(page):
    return in_order(page.model.state_of(LiveReview).review.findings)


def reviewed(kernel, match):
    return [kernel.think(examine(match, *at, LEVELS[DEFAULT])) for at in moments(match)]


def test_the_result_agrees_with_a_review(kernel):
    page = played(kernel, *GAME, *END)
    match = page.session.match
    expected = [totals(reviewed(kernel, match), match, player) for player in (0, 1)]
    # Two decisions each are too few for a PR or a grade.
    assert figures(page) == [text for each in expected for text in ("–", f"{each.luck:+.2f}")]
    assert "grade" not in card(page)
    assert not match.helped


def test_all_but_the_last_action_is_judged_before_the_game_ends(kernel):
    page = played(kernel, *GAME, *END[:2])
    match = page.session.match
    assert [(each.game, each.index) for each in judged(page)] == moments(match)
    assert not review_of(page.model, page.session).findings
    assert card(page) == ""
    before = kernel.evaluations
    assert "Turning point" in card(page.type(END[2]))
    assert kernel.evaluations == before


@pytest.mark.parametrize(
    ("title", "detail", "dice"),
    [("Turning point", "Black: 6-", (6, 6)), ("Best play found", "Black: 13/7 8/7", (6, 1))],
)
def test_a_highlight_leads_to_its_moment_and_back(searching_kernel, title, detail, dice):
    page = played(searching_kernel, *GAME, *END)
    assert detail in card(page)
    shown = card(page)
    assert page.press(title).mode.focus().dice == dice
    assert card(page.press("Resume")) == shown


@pytest.mark.parametrize(
    ("seats", "said"),
    [
        ((Local(), Local()), "Black: 6-2, Black's chances from 64% to 71%"),
        ((Computer("beginner"), Local()), "You: 6-2, your chances from 64% to 71%"),
        ((Local(), Computer("beginner")), ": 6-2, your chances from 36% to 29%"),
    ],
)
def test_the_turning_point_says_whose_chances_they_are(kernel, monkeypatch, seats, said):
    page = played(kernel, *GAME[:2], "roll 2 6", "24/16", "resign 1", "accept")
    findings = {(each.game, each.index): each for each in judged(page)}
    swing = Swing(findings[0, 2], 0.64, 0.71)
    monkeypatch.setattr(result_card, "highlights", lambda *_: Highlights(swing, None, None))
    session = values.replace(page.session, seats=seats)
    assert session.game.result.winner == 1
    assert said in html.unescape(result_card.summary(page.model, session, findings))


def test_the_worst_error_is_offered_again(kernel):
    page = played(kernel, *GAME, *END)
    assert "White: 6/5 6/3" in card(page)
    shown = card(page)
    assert page.press("Try the worst error again").position.endswith("6x5:31")
    assert (page.phase, "8/5" in page.markup) == ("move", False)
    assert card(page.type("8/5 6/5").send(Back())) == shown
    assert "Second try" in page.press("Try the worst error again").reloaded().page.html["coach"]


def test_a_match_sums_up_all_its_games_even_after_a_reload(kernel):
    page = played(kernel, *GAME, *END, length=2)
    first = figures(page)
    page = page.reloaded().type("next", "roll 3 1", "8/5 6/5", "roll 2 1", "24/21", "resign 3")
    match = page.type("accept").session.match
    assert match.winner is not None
    assert figures(page) != first
    assert figures(page)[1] == f"{totals(reviewed(kernel, match), match, 0).luck:+.2f}"


def test_what_was_taken_back_is_forgotten(kernel):
    page = play(against(kernel)).type("takeback")
    match = play(page, -1).type("resign 3").session.match
    assert judged(page) == reviewed(kernel, match)


def test_play_goes_on_quietly_when_the_engine_fails():
    page = played(None, *GAME, *END)
    assert "<progress" in card(page)
    for _ in range(3):
        page.think(error=OSError("crash")).wait(1)
    assert ("ending" in card(page), page.model.notice) == (False, None)
    assert page.press("Next game").phase == "roll"


def test_a_page_out_of_sight_does_not_think():
    page = played(None)
    page.runner.model = replace(page.model, device=Device(hidden=True))
    assert not page.type(*GAME).host.tasks


def test_the_review_takes_over_the_findings_and_judges_nothing_again(kernel):
    page = played(kernel, *GAME, *END).reloaded()
    page.host.kernel = None
    page.send(LoadReview(page.session))
    assert len(review_of(page.model, page.session).findings) == len(moments(page.session.match))
