"""From every screen, Close, Esc and Back lead to the same place, and store nothing."""

import pytest

from bgcore.ui.app.inputs import Key, Tap
from bgcore.ui.app.messages import Back
from bgcore.ui.app.model import Mode
from bgcore.ui.app.routes import FindSimilar, Prefer
from bgcore.ui.app.values import KINDS
from bgcore.ui.collections.state import Save
from bgcore.ui.play.state import Home, Playing
from tests.formats.matches import START
from tests.ui.driver import Driver
from tests.ui.test_imported_work import LINK

MATCH = "#play=standard&length=3&dice=manual"
TAKE = "standard:1:6x4:offer=double"
PLAYED = [MATCH, "> roll 3 1", "> 8/5 6/5", "> roll 6 2"]
AT_HOME = [*PLAYED, "Menu", "Home"]
OVER = ["#position=standard:1:6x4:21&opponent=human&length=1", "> 1/off"]
KEPT = [f"#position={TAKE}", "Keep", Save({"collection": "Club"}), "Close"]

# What is done first, and then the steps that each open one screen or dialog over the last.
# A step is an address, a typed line, a message or a button's name. A list counts as one step.
STACKS = {
    "a position": ([], [f"#position={START}:31", "Play from here"]),
    "the editor's position": ([], ["Study", "Editor", "Analyse", "Keep"]),
    "a transcription": ([], ["Study", "Editor", "Transcribe", "Names and rules"]),
    "a lesson": ([], ["Learn", "#lesson=primes&step=2", "Menu"]),
    "the openings": ([], ["Learn", "Openings", "Analyse"]),
    "the drill": ([], ["Learn", "Openings", "Drill these"]),
    "a timed drill": ([], ["Study", "Drills", "Start: Pip counts", "Menu"]),
    "the match equity table": ([], ["Study", "Drills", "Match equity table"]),
    "today's problem": ([], ["Learn", "#daily"]),
    "an answered problem": (PLAYED, [[f"#problem={TAKE}", "Pass"], "Analyse"]),
    "an answered quiz": (KEPT, ["Matches", "Collections", ["Practise", "Pass"], "Analyse"]),
    "a printed collection": (KEPT, ["Matches", "Collections", "Print"]),
    "a printed match": (PLAYED, [["Menu", "Share", "Print"]]),
    "a new match": (AT_HOME, ["Change", "Rules"]),
    "the places in turn": ([], ["Matches", "Learn", "Study", "Collections"]),
    "a search": (KEPT, ["Study", "Search", "Keep"]),
    "a result of a search": (KEPT, ["#find&choice=take", "Club", FindSimilar(), "Practise"]),
    "the ladder": (PLAYED, ["#ladder", "Are the dice fair?"]),
    "a play-out": ([], ["Study", "Play it out", f"#playout={TAKE}", "Play as Black", "Menu"]),
    "dialogs": (PLAYED, ["Menu", "Settings"]),
    "a match from a link": (
        [],
        ["Matches", f"#{LINK}&at=0.3", "Menu", "Share", "Link to the match"],
    ),
    "the library": (AT_HOME, ["Matches", "Open"]),
    "a finished match": (OVER, ["#replay=secret0&at=0.0"]),
    "a desk over a desk": (
        PLAYED,
        ["#replay=secret0&at=0.1", ["Menu", "Editor"], "Analyse", f"#edit={TAKE}"],
    ),
    "a problem between two desks": (
        PLAYED,
        ["#replay=secret0&at=0.1", [f"#problem={TAKE}", "Pass"], "Analyse"],
    ),
}
WAYS = {
    "Close": lambda page: page.press("Close"),
    "Esc": lambda page: page.send(Key("Escape")),
    "Back": lambda page: page.send(Back()),
}


def do(page, step):
    match step:
        case list():
            for each in step:
                do(page, each)
        case str() if step.startswith("#"):
            page.go(step)
        case str() if step.startswith("> "):
            page.type(step.removeprefix("> "))
        case str():
            page.press(step)
        case _:
            page.send(step)
    return page


def place(page):
    modes = [(type(mode), mode.address()) for mode in page.model.modes]
    return modes, page.sheet, page.position


def stored(page):
    return {key: item.text for key, item in page.host.profile.items.items()}


def opened(name, kernel):
    """The page with the whole stack open, and each place on the way with its modes."""
    first, steps = STACKS[name]
    page, trail = do(Driver(), first), []
    lowest = page.host.depth
    for step in steps:
        # Only an answer has to wait for the engine.
        page.host.kernel = kernel if isinstance(step, list) and "Pass" in step else None
        trail.append((place(page), page.model.modes, bool(page.model.dialogs)))
        assert do(page, step).host.depth == lowest + len(trail)
    page.host.kernel = None
    return page, trail


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", STACKS)
def test_each_way_back_returns_to_what_lay_below_as_it_was(name, way, kernel):
    page, trail = opened(name, kernel)
    before, lowest = stored(page), page.model.depth - len(trail)
    for below, modes, _has_dialog in reversed(trail):
        assert sum("Close" in names for names, _message in page.buttons()) == 1
        assert page.host.depth
        assert (place(WAYS[way](page)), page.model.modes) == (below, modes)
    assert not any("Close" in names for names, _message in page.buttons())
    assert (page.model.depth, stored(page)) == (lowest, before)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", STACKS)
def test_a_reload_closes_the_dialogs_and_keeps_the_way_back(name, way, kernel):
    page, trail = opened(name, kernel)
    before, lowest = stored(page), page.model.depth - len(trail)
    places = [below for below, _modes, has_dialog in trail if not has_dialog]
    front = places.pop() if page.model.dialogs else place(page)
    page = page.reloaded()
    assert place(page) == front
    for below in reversed(places):
        page = WAYS[way](page)
        assert place(page) == below
        page = page.reloaded()
    assert (page.model.depth, stored(page)) == (lowest, before)


ON_THE_TABLE = {
    "nothing": [],
    "a hint": ["> hint"],
    "a checker that is picked up": [Prefer({"tap_to_select": "on"}), Tap("1")],
    "the tutor's warning": [Prefer({"tutor": "on"}), "> 8/7 8/3"],
    "a result": ["> resign 1", "> accept"],
}


@pytest.mark.parametrize("way", ["Esc", "Back"])
@pytest.mark.parametrize("name", ON_THE_TABLE)
def test_from_the_table_the_way_back_clears_the_board_then_leads_home_and_ends(name, way, kernel):
    page = Driver(MATCH, kernel).type("roll 3 1", "8/5 6/5", "roll 5 1")
    if ON_THE_TABLE[name]:
        assert do(page, ON_THE_TABLE[name]).host.depth == 2
        assert isinstance(WAYS[way](page).mode, Playing)
        assert not any((page.page.html["result"], page.page.html["coach"], page.mode.table.picked))
    assert page.host.depth == 1
    session = page.session
    assert (WAYS[way](page).mode, page.host.depth) == (Home(), 0)
    page = WAYS[way](page).reloaded()
    assert (page.mode, page.host.depth) == (Home(), 0)
    assert page.press("Continue").session.match == session.match
    assert page.reloaded().host.depth == (2 if name == "a result" else 1)


def test_the_stacks_hold_every_mode(kernel):
    modes = {each for each in KINDS.values() if issubclass(each, Mode)}
    seen = {type(mode) for name in STACKS for mode in opened(name, kernel)[0].model.modes}
    assert seen >= {each for each in modes if not each.__subclasses__()}


def test_a_position_becomes_a_match_only_once_an_opponent_is_chosen():
    page = Driver(f"position={START}:31")
    assert not any("Resume" in names for names, _message in page.buttons())
    assert not page.press("Play from here").saves


def test_a_screen_that_cannot_be_opened_again_is_left_out():
    page = Driver("learn\nreplay=gone\nedit")
    assert [page.mode.address()[:4], page.press("Close").mode.address()] == ["edit", "learn"]
