import random

import pytest

from bgcore.rules import Settings
from tests.games import random_match
from tests.ui.driver import read_save
from tools.browser import Board, commands_for

CLOSES = 100
LAST_SAVE = """async () => {
    const keys = JSON.stringify([[[backgammonHost.lastMatch(), "save", 0]]]);
    return JSON.parse(await backgammonHost.storage.call("read", keys)).value[0][0];
}"""


def commands(match):
    return [command for log in match.games for command in commands_for(log)]


@pytest.mark.full
def test_no_confirmed_action_is_lost_when_the_page_is_closed_at_random(context, site, faults):
    chance, script = random.Random(1), commands(random_match(Settings(), 1, games=20))
    Board(context.new_page(), site.url).open("play=standard&dice=manual").page.close()
    confirmed = []
    for close in range(CLOSES + 1):
        board = Board(context.new_page(), site.url)
        if close % 5 == 1:
            # While it starts, and replays what the last page left half written.
            board.page.goto(site.url, wait_until="commit")
            board.page.wait_for_timeout(chance.uniform(0, 1500))
        else:
            board.page.on("console", lambda said: said.text == "confirmed" and confirmed.append(1))
            match = read_save(board.open().page.evaluate(LAST_SAVE)).match
            kept = commands(match)
            assert len(kept) >= len(confirmed)
            assert kept == script[: len(kept)]
            assert board.game.position == match.game.position or match.game.result
            confirmed[:] = kept
            # A few in any case, so that a slow machine gets through as much.
            board.type_all(script[len(kept) : len(kept) + 4])
            board.type_all(script[len(kept) + 4 :], gap=30, wait=False)
            board.page.wait_for_timeout(chance.uniform(0, 400))
        board.page.close()
    assert len(confirmed) > 3 * CLOSES
