"""A patch leaves no stale node, and keeps what the player is doing."""

import json
from random import Random

from playwright.sync_api import expect

from bgcore.ui.library.messages import SelectAll
from e2e.fresh_view import WATCH_PATCHES
from e2e.tours.season import files

PATCH_ALL = """patches => {
    for (const patch of patches) backgammonHost.patch(patch);
    return staleAfterPatches();
}"""


def patches(*markups):
    return [json.dumps({"html": [["notice", markup]]}) for markup in markups]


def random_markup(chance, depth=3):
    def element():
        tag = chance.choice(["div", "span", "b"])
        key = chance.choice(["", "", 'data-press="a"', 'data-press="b"', 'id="a"', 'id="c"'])
        return f"<{tag} {key}>{random_markup(chance, depth - 1)}</{tag}>"

    count = chance.randrange(4) if depth else 0
    return "".join(element() for _ in range(count)) + chance.choice(["", "x", "y"])


def test_no_patch_leaves_a_stale_node(board):
    page, chance = board.page, Random(1)
    page.add_init_script(WATCH_PATCHES)
    board.open("library")
    page.get_by_test_id("library").locator("[type=file]").set_input_files(list(files())[:2])
    rows = page.locator(".shelf > li")
    expect(rows).to_have_count(2)
    # The header's box now sends the same message as "Select none".
    board.send(SelectAll(True))
    rows.first.locator("[data-press]").first.click()
    expect(page.locator(".total [data-press]")).to_have_count(1)

    markups = [random_markup(chance) for _ in range(500)]
    assert page.evaluate(PATCH_ALL, patches(*markups)) == []

    for box in ('<input type="text" name="{}" title="{}">', '<textarea name="{}" title="{}">'):
        page.evaluate(PATCH_ALL, patches(box.format("note", "old")))
        control = page.locator("#notice > *")
        control.fill("half typed")
        assert page.evaluate(PATCH_ALL, patches(box.format("note", "new"))) == []
        expect(control).to_be_focused()
        expect(control).to_have_value("half typed")
        page.evaluate(PATCH_ALL, patches(box.format("another", "new")))
        expect(control).to_have_value("")
