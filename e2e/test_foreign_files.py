"""The page has only the modules that the build met, so each late import is tried in it."""

from gvformat import mat_to_ogxm, write_gvab
from playwright.sync_api import expect

from bgcore.formats.files import write_match
from bgcore.rules import Settings
from tests.formats.test_xg import FILE
from tests.formats.xg_work import xgp
from tests.games import random_match

SGF = "(;FF[4]GM[6]CA[{}]PW[{}];W[{}])"


def test_binary_formats_and_declared_encodings(board):
    mat = write_match(random_match(Settings(length=1), 1).renamed(0, "Hedgehog"), "mat").text
    files = {
        "Zoë 😀": FILE,
        "Hedgehog": write_gvab(mat_to_ogxm(mat)),
        "Βορράς": SGF.format("windows-1253", "Βορράς", "31hefe").encode("cp1253"),
        "山田": SGF.format("Shift_JIS", "山田", "42hdfd").encode("shift_jis"),
    }
    picked = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    positions = {"Race.xgp": xgp("31"), "Another.xgp": xgp("21")}
    picked += ({"name": name, "mimeType": "", "buffer": data} for name, data in positions.items())
    library = board.open("library").page.get_by_test_id("library")
    library.locator("input[type=file]").first.set_input_files(picked)
    expect(library).to_have_attribute("data-matches", str(len(files)), timeout=60_000)
    for name in files:
        expect(library).to_contain_text(name)
    board.page.locator("#notice .primary").click()
    expect(board.page.locator(".kept-cards li")).to_have_count(len(positions))
    board.press("Race")
    expect(board.page.locator(".xg-rollout")).to_contain_text("1,296 games")
