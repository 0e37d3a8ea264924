import pytest

from bgcore.ui.app import routes
from bgcore.ui.collections.state import Save
from tests.formats.matches import START
from tests.ui.driver import Driver


@pytest.mark.parametrize("turn", ["white", "black"])
@pytest.mark.parametrize("position", [f"{START}:31", f"{START}:offer=double"])
def test_a_kept_position_comes_back_in_its_colours(position, turn):
    page = Driver(f"position={position}&turn={turn}")
    game = page.mode.focus()
    page.send(routes.KeepPosition(), Save({"name": "This one"}))
    page = page.go("collections").reloaded().press("Edit This one").send(Save({"name": "That"}))
    assert (page.press("That").mode.focus(), page.session.bottom) == (game, game.decider)
