import json
from dataclasses import replace

import pytest

from bgcore.analysis.review.finding import read_review
from bgcore.analysis.review.match_review import moments, totals
from bgcore.formats import write_record
from bgcore.formats.files import read_match
from bgcore.formats.record import to_document
from bgcore.rules import VARIANTS, Settings
from bgcore.storage.kinds.reviews import REVIEW
from bgcore.ui.app import routes
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Back
from bgcore.ui.library import messages as m
from bgcore.ui.review import running
from bgcore.ui.shared import reviews
from bgcore.ui.shared.reviews import review_of
from tests.formats.matches import CLUB
from tests.games import random_match
from tests.ui.driver import Driver, File, read_save
from tests.ui.test_library import SAMPLES, counts, results

MATCH = random_match(Settings(VARIANTS["hypergammon"]), 5, games=3)


@pytest.fixture
def examined(monkeypatch):
    """The game of each moment that the engine was asked about. It answers at a quick level."""
    games, examine = [], running.examine

    def noting(match, game, index, _level):
        games.append(game)
        return examine(match, game, index, running.LEVELS["expert"])

    monkeypatch.setattr(running, "examine", noting)
    return games


def imported(kernel=None):
    page = Driver("library", kernel).send(routes.OpenFiles((File(write_record(MATCH)),)))
    ((identity, text),) = page.saves.items()
    return page, read_save(text, identity)


def stored_reviews(page):
    items = page.host.profile.items.items()
    return {key.part - 1: item.text for key, item in items if key.kind == "review"}


def stored_games(page, session):
    assert session.id in page.saves
    return sorted(stored_reviews(page))


def test_review_all_goes_on_after_a_reload_and_loses_only_the_game_in_hand(kernel, examined):
    page, session = imported(kernel)
    page.send(m.ReviewAll(), wait=False)
    assert counts(page) == (1, 1)
    page.think(until=lambda: examined.count(1) > running._BATCH)
    assert stored_games(page, session) == [0]
    examined.clear()
    page = page.reloaded()
    assert (set(examined), counts(page)) == ({1, 2}, (1, 0))
    assert results(page).matches[0].listing.pr(0) > 0
    assert page.texts("queue") == {}
    assert "Every match is reviewed" in page.press("Review all").model.notice.text


def test_review_all_outlasts_a_reload_that_comes_at_once(kernel, examined):
    page, session = imported(kernel)
    page.runner.send(m.ReviewAll())
    assert stored_games(page.reloaded(), session) == [0, 1, 2]


def test_stopping_keeps_what_was_found_and_a_reload_starts_nothing(kernel, examined):
    page, session = imported(kernel)
    page.send(m.ReviewAll(), wait=False).think(until=lambda: examined.count(1) > running._BATCH)
    assert counts(page.press("Stop")) == (1, 0)
    examined.clear()
    page = page.reloaded()
    assert (examined, results(page).matches[0].listing.sheets) == ([], None)
    assert stored_games(page, session) == [0, 1]


@pytest.mark.parametrize("stops", [False, True])
def test_a_slow_worker_holds_no_other_up_and_changes_nothing(kernel, examined, stops):
    page, session = imported(kernel)
    wanted = stored_reviews(page.send(m.ReviewAll()))
    page, session = imported(kernel)
    page.host.workers = 4
    examined.clear()
    page.send(m.ReviewAll(), wait=False).think(until=lambda: examined)
    slow = page.answer().host.tasks[0]
    page.host.tasks.remove(slow)
    page.think(until=lambda: examined.count(2) > running._BATCH)
    assert stored_games(page, session) == [1]
    page.host.tasks.append(slow)
    if stops:
        page = page.press("Stop").reloaded().send(m.ReviewAll())
    page.think(until=lambda: False)
    assert stored_reviews(page) == wanted


def test_a_review_names_its_level_and_engine_and_only_another_renews_it(kernel, examined):
    page, session = imported(kernel)
    page.send(m.Queue({"level": "expert"}, (session.id,)))
    assert "Reviewed at Expert, by engine" in page.press("More").live_markup()
    examined.clear()
    page.send(m.Queue({"level": "expert"}, (session.id,)))
    assert examined == []
    page.send(m.Queue({"level": "deepest"}, (session.id,)))
    assert len(examined) == len(moments(MATCH))
    assert results(page).entries[0].scores.level == "deepest"


def test_a_review_of_release_1_is_added_up_without_the_engine_and_can_be_renewed():
    text = (SAMPLES / "review-1.json").read_text("utf-8")
    save = json.loads((SAMPLES / "save-1.json").read_text("utf-8"))
    save |= {"record": to_document(read_match(CLUB)), "steps": [], "review": text}
    page = Driver("library", save=json.dumps(save | {"studying": True, "own": []}))
    (identity,), findings = page.saves, read_review(REVIEW.parse(text)).findings
    pr = totals(findings, read_save(page.saves[identity]).match, 0).pr
    assert results(page).matches[0].listing.pr(0) == pytest.approx(pr, abs=0.001)
    assert page.press("Review all").sheet == "reviewing"
    page.send(Back(), m.OpenMatch(identity))
    assert tuple(review_of(page.model, page.session).findings.values()) == findings


def test_findings_go_with_a_move_that_was_taken_back(kernel, examined):
    page, session = imported(kernel)
    page.send(reviews.RunReview(session))
    other = random_match(MATCH.settings, 6).games[0]
    changed = replace(
        session, match=replace(session.match, games=(*session.match.games[:2], other))
    )
    kept = review_of(page.send(reviews.LoadReview(changed)).model, changed).findings
    assert {game for game, _index in kept} == {0, 1}


def test_an_amended_finding_changes_the_stored_review_and_the_pr(kernel, examined):
    page, session = imported(kernel)
    findings = review_of(page.send(reviews.RunReview(session)).model, session).findings
    before = results(page).matches[0].listing.sheets[0].loss
    moment, finding = next(
        e for e in findings.items() if e[1].judgement and not e[1].judgement.player
    )
    worse = replace(finding.judgement, loss=finding.judgement.loss + 1, trials=360)
    page = page.send(reviews.AmendReview(session, replace(finding, judgement=worse))).reloaded()
    assert results(page).matches[0].listing.sheets[0].loss == pytest.approx(before + 1)
    again = review_of(page.send(reviews.LoadReview(session)).model, session)
    assert again.findings[moment].judgement.trials == 360


def test_games_judged_in_play_are_not_judged_again(kernel, examined):
    page = Driver("play=standard&opponent=human&dice=manual&length=0", kernel)
    page.type("roll 3 1", "8/5 6/5", "resign 1", "accept", "next", "roll 6 1", "13/7 8/7")
    page = page.go("library").reloaded()
    examined.clear()
    page.press("Review all")
    assert set(examined) == {1}


def test_a_full_disk_halts_the_queue_and_says_so(kernel, examined):
    page, session = imported(kernel)
    page.send(m.ReviewAll(), wait=False)
    page.host.profile.is_full = True
    assert "could not be saved (the disk is full)" in page.settle().model.notice.text
    assert counts(page) == (1, 1)
    page.host.profile.is_full = False
    assert counts(page.press("Try again")) == (1, 0)
    assert stored_games(page, session) == [0, 1, 2]


def test_an_unreadable_review_is_told_and_made_again(kernel, examined):
    page, session = imported(kernel)
    page.put_elsewhere("review", session.id, '{"review": 9, "findings": []}', part=1)
    assert "can be made again" in page.send(reviews.LoadReview(session)).model.notice.text
    assert review_of(page.send(reviews.RunReview(session)).model, session).complete


def test_what_is_only_looked_at_is_reviewed_in_memory(kernel, examined):
    page, session = Driver(kernel=kernel), Session("", MATCH)
    assert review_of(page.send(reviews.RunReview(session)).model, session).complete
    assert not stored_reviews(page)
