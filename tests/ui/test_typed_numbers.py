import pytest

from bgcore.language import ENGLISH, plain_figure, speak
from bgcore.rules import Settings
from bgcore.ui.app import routes
from bgcore.ui.play.messages import Start
from bgcore.ui.shared.narration import money
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    speak(ENGLISH)


@pytest.mark.parametrize(
    ("typed", "english", "german"),
    [
        ("0,50", 0.5, 0.5),
        (" 0.50 ", 0.5, 0.5),
        (",5", 0.5, 0.5),
        ("0,125", 0.125, 0.125),
        ("0.125", 0.125, 0.125),
        ("1,250", 1250, 1.25),
        ("1.250", 1.25, 1250),
        ("1.000,5", 1000.5, 1000.5),
        ("1,000.5", 1000.5, 1000.5),
        ("1\N{NARROW NO-BREAK SPACE}000,5", 1000.5, 1000.5),
        ("12", 12, 12),
    ],
)
def test_either_decimal_sign_is_read(typed, english, german):
    assert float(plain_figure(typed)) == english
    speak("de")
    assert float(plain_figure(typed)) == german


@pytest.mark.parametrize("typed", ["1,2,3", "1 5", "half", ","])
def test_what_is_no_number_is_refused(typed):
    assert "a number, like" in Driver().send(Start({"length": "0", "stake": typed})).refusal


def test_a_stake_is_remembered_in_any_language():
    page = Driver()
    speak("de")
    assert page.send(Start({"length": "0", "stake": "1,125"})).session.match.settings.stake == 1.125
    assert 'value="1,125"' in page.send(routes.Follow({"new": "on"})).markup
    assert page.send(Start({})).session.match.settings.stake == 1.125
    speak(ENGLISH)
    assert page.send(routes.Follow({"new": "on"}), Start({})).session.match.settings.stake == 1.125


@pytest.mark.parametrize(
    ("stake", "points", "paid"),
    [(0.125, 1, "+0.125"), (0.1, 3, "+0.30"), (0.001, -2, "−0.002"), (500.0, 4, "+2,000")],
)
def test_a_payment_has_all_the_stakes_digits(stake, points, paid):
    assert money(Settings(stake=stake), points) == paid
