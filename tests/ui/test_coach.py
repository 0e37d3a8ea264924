import pytest

from bgcore.analysis.dice_check import commitment
from bgcore.formats import write_record
from bgcore.rules import Settings
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Hint
from bgcore.ui.desk.messages import StopReview
from bgcore.ui.desk.opinion import opinion_of
from bgcore.ui.shared.reviews import review_of
from tests.games import random_match
from tests.ui.driver import Driver

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
BLUNDER = "6/3 6/5"


def opened(kernel, more="", **settings):
    page = Driver(kernel=kernel).prefer(**settings)
    return page.go(f"play=standard&dice=manual&white=Ann{more}").type("roll 3 1")


def test_a_hint_comes_quickly_and_is_refined(kernel):
    page = opened(kernel).tap(24).send(Hint(), wait=False)
    page.think(until=lambda: opinion_of(page.model))
    assert (opinion_of(page.model).refining, page.steps) == (True, [])
    assert page.page.svg["arrow-layer"].count("arrow") == 2
    assert not opinion_of(page.settle().model).refining
    assert page.type("8/5 6/5").model.aside is None
    assert '"helped":true' in page.save


@pytest.mark.parametrize(
    ("position", "shown"),
    [
        ("standard:5,2:1", "Double/take"),
        ("standard:6x3,5x3,4x3,3x2,2x2,1x2:barx4,13x4,8x3,6x4", "Too good"),
        ("acey-deucey:6,5,4,3:6x9:choose", "6-6"),
    ],
)
def test_hints_for_the_cube_and_the_named_double(kernel, position, shown):
    assert shown in Driver(f"position={position}", kernel).page.html["coach"]


def test_a_hint_is_rolled_out_and_leads_to_the_desk(kernel):
    page = Driver("position=standard:8,7,6x3:8,7,6x3:61&opponent=human", kernel).send(Hint())
    assert "±" in page.press("Figures", "Roll out").page.html["coach"]
    assert "±" in page.press("Study").page.html["coach"]
    assert page.press("Resume").phase == "move"


def reviewed(kernel):
    return (
        opened(kernel)
        .type(BLUNDER, "roll 4 2", "8/4 6/4", "resign 1", "accept")
        .send(routes.Review())
    )


def test_a_review_is_saved_and_leads_to_the_error(kernel):
    page = reviewed(kernel)
    assert "6/5 6/3 instead of 8/5 6/5" in page.page.html["sheet"]
    page.host.kernel = None
    again = page.press("6/5 6/3 instead of 8/5 6/5").reloaded()
    assert again.position == f"{START}:31"
    assert "is a blunder" in again.page.html["coach"]


def test_a_review_can_be_cancelled_and_goes_on_later(kernel):
    record = write_record(random_match(Settings(), 1))
    page = Driver(kernel=kernel).send(routes.OpenText(record))

    def found(page):
        return len(review_of(page.model, page.session).findings)

    page.send(routes.Review(), wait=False).think(until=lambda: found(page))
    assert 0 < found(page.send(StopReview())) < found(page.send(routes.Review()))


def test_the_hash_is_shown_before_the_game_and_the_seed_after_it():
    page = Driver("play=standard")
    secret = page.session.log.seed.secret
    for name in ("Dice", "Share", "Moves"):
        assert secret not in page.press("Menu", name).markup
        page.press("Close", "Close")
    assert commitment(secret) in page.open(routes.Dice()).markup
    assert secret in page.type("resign 1", "accept").open(routes.Dice()).markup
