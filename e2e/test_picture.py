"""The picture of a position, as its pixels are."""

import base64
import re

from playwright.sync_api import expect

from tests.formats.matches import START
from tools.browser import DIST

_COUNT = """async text => {
    const bytes = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const count = (holds, ...box) => {
        const { data } = canvas.getImageData(...box);
        let found = 0;
        for (let at = 0; at < data.length; at += 4) found += holds(...data.subarray(at, at + 3));
        return found;
    };
    const middle = [0.6 * width, 0.47 * height, 0.25 * width, 0.06 * height];
    return {
        black: count((...colour) => Math.max(...colour) === 0, 0, 0, width, height),
        dice: count((...colour) => Math.min(...colour) > 200, ...middle),
    };
}"""


def pixels(board, button):
    """How many are pure black, as a shape without a style is, and how many light at the dice."""
    board.open(f"position={START}:31&opponent=human").press("Menu", "Share")
    with board.page.expect_download() as download:
        board.press(button)
    return board.page.evaluate(
        _COUNT, base64.b64encode(download.value.path().read_bytes()).decode()
    )


def test_the_saved_picture_shows_the_dice(board):
    found = pixels(board, "Save picture")
    assert found["black"] == 0
    assert found["dice"] > 3000


def test_a_browser_that_copies_no_pictures_saves_it(board):
    board.page.add_init_script("delete window.ClipboardItem")
    assert pixels(board, "Copy picture")["dice"] > 3000
    expect(board.page.locator("#notice")).to_contain_text("so it was saved")


def test_the_picture_is_copied(board):
    board.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board.open(f"position={START}:31&opponent=human").press("Menu", "Share", "Copy picture")
    expect(board.page.locator("#notice")).to_contain_text("Copied")
    assert board.page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == [
        "image/png"
    ]


def test_safari_gets_each_user_select_with_its_prefix():
    style = "".join(path.read_text("utf-8") for path in DIST.rglob("*.css"))
    plain = re.findall(r"(?<!-)user-select: ?(\w+)", style)
    assert sorted(re.findall(r"-webkit-user-select: ?(\w+)", style)) == sorted(plain) != []
