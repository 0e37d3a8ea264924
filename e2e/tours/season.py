"""The library."""

from dataclasses import replace

from playwright.sync_api import expect

from bgcore.formats import write_record
from bgcore.rules import Settings
from bgcore.rules.match import Details
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Open
from bgcore.ui.library import messages as m
from tests.games import random_match

PLAYERS = "Maximiliane Papadopoulou", "Konstantinos Yılmazoğlu"


def files():
    for seed, date in ((1, "2024-09-30"), (2, "")):
        details = Details(date=date, event="Internationale Meisterschaft")
        match = replace(random_match(Settings(length=3), seed), players=PLAYERS, details=details)
        yield {"name": f"{seed}.json", "mimeType": "", "buffer": write_record(match).encode()}
    yield {"name": "notes.txt", "mimeType": "", "buffer": b"Buy milk"}


def screens(board):
    page = board.open("library").page
    library = page.get_by_test_id("library")

    def press(kind):
        page.locator(f"""[data-press*='library.{kind}"']:not([inert] *)""").first.click()

    def rest():
        expect(library).to_have_attribute("data-waiting", "0", timeout=120_000)
        expect(page.locator("#library-content")).to_have_attribute("aria-busy", "false")

    library.locator("[type=file]").set_input_files(list(files()))
    page.locator("[data-press*=ImportReport]").wait_for()
    yield "the library after an import"
    board.send(Open(m.ImportReport()))
    yield "an import's report"
    page.keyboard.press("Escape")
    board.send(m.Claim(PLAYERS[0]))
    board.send(m.EndImport())
    page.locator("#library-filters summary").click()
    yield "the filters"
    board.send(Open(m.OwnNames()))
    yield "one's names"
    page.keyboard.press("Escape")
    page.locator("#library-filters summary").click()
    page.select_option("[name=player]", f"name:{PLAYERS[0]}")
    rest()
    press("OneMatch")
    yield "a stored match"
    press("Players")
    yield "its players"
    page.keyboard.press("Escape")
    press("Exporting")
    yield "exporting"
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    press("SelectAll")
    yield "a selection"
    press("Reviewing")
    yield "reviewing many"
    page.select_option("#sheet [name=level]", "expert")
    page.locator("#sheet .primary").click()
    rest()
    board.send(m.Show("statistics"))
    page.get_by_test_id("figures").wait_for()
    yield "statistics"
    page.locator(".measure").first.click()
    page.locator(".errors").wait_for()
    yield "the errors"
    board.send(m.Show("matches"))
    with page.expect_download() as download:
        board.send(routes.BackUp())
    press("OneMatch")
    press("Delete")
    rest()
    board.send(Open(m.RecentlyDeleted()))
    yield "recently deleted"
    page.keyboard.press("Escape")
    library.locator("[type=file]").set_input_files(download.value.path())
    page.locator("[data-press*=RestoreReport]").click()
    yield "a restore's report"
