"""A match in a link, in a profile that has never seen the page."""

from pathlib import Path

from playwright.sync_api import expect

from bgcore.formats.match_link import linked_in
from tests.formats.test_match_link import packed

SAMPLE = Path(__file__).parents[1] / "tests/formats/samples/match-link-1.txt"
LINK = f"match={linked_in(SAMPLE.read_text('utf-8')).strip()}"
STORED = """async () => {
  const done = (asked) => new Promise((give) => { asked.onsuccess = () => give(asked.result); });
  let count = 0;
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames)
      count += await done(database.transaction(store).objectStore(store).count());
    database.close();
  }
  return count;
}"""


def test_an_annotated_match_to_7_opens_from_its_link_and_is_stored_only_when_kept(board, context):
    page, root = board.open(LINK).page, board.page.locator("html")
    expect(page.locator("#scores")).to_contain_text("Zoë")
    expect(page.locator("#heading")).to_contain_text("7")
    board.press("Forward")
    expect(board.status).to_contain_text("Too loose? 😀")
    board.reload()
    expect(board.status).to_contain_text("Too loose? 😀")
    page.go_back()
    expect(root).to_have_attribute("data-mode", "Home")
    for address, words in ((LINK[:900], "cut off"), (f"match={packed(bytes(10**7))}", "too much")):
        page.goto(f"{board.url}#{address}")
        expect(page.locator("#notice")).to_contain_text(words)
    assert page.evaluate(STORED) == 0

    page.goto(f"{board.url}#{LINK}&at=0.3")
    board.press("Keep match", "Zoë")
    expect(board.status).to_contain_text("Too loose? 😀")
    assert page.evaluate(STORED) > 0
    page.go_back()
    board.go_to("Matches")
    expect(page.get_by_test_id("library")).to_have_attribute("data-matches", "1")
