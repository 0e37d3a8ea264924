from tests.ui.test_library import file, library, submit


def test_a_correction_cannot_give_both_players_one_name():
    page = library(file(1)).press("More", "Players")
    saves = page.saves
    submit(page, **{"0": " bob "})
    assert ("cannot both be" in page.refusal, page.saves) == (True, saves)
    submit(page, **{"0": "Bob", "1": "Ann"})
    assert (page.refusal, page.saves != saves) == (None, True)
