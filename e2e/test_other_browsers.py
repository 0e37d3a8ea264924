"""Playwright drives only its own builds of these, so Selenium drives the system's."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from bgcore.formats import format_play, parse_position
from e2e.hands import brisk_play

pytestmark = [pytest.mark.full, pytest.mark.shipped_engine]


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    path = program("WebKitWebDriver")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_game_against_the_computer(name, request, site, tmp_path):
    driver = request.getfixturevalue(name)

    def find(selector):
        wait = WebDriverWait(driver, 60, poll_frequency=0.05)
        return wait.until(lambda _: driver.find_element("css selector", selector))

    def own_turn():
        return find('[data-ready] #board:not([data-phase="thinking"])')

    driver.set_window_size(1200, 760)
    driver.get(
        f"{site.url}#position=standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:31&opponent=expert"
    )
    own_turn()
    eight, five, six = (find(f'[data-area="{point}"]') for point in (8, 5, 6))
    webdriver.ActionChains(driver).drag_and_drop(eight, five).click(six).perform()
    driver.save_screenshot(tmp_path / f"{name}.png")
    find("#dice-layer .confirm")
    driver.refresh()
    own_turn()
    find("#actions .primary:enabled").click()

    answers = {"roll": "roll", "cube": "take", "resign": "accept"}
    while (phase := own_turn().get_dom_attribute("data-phase")) != "over":
        game = parse_position(own_turn().get_dom_attribute("data-position"))
        box = find("#command")
        box.send_keys(
            answers.get(phase) or format_play(brisk_play(game).steps), webdriver.Keys.ENTER
        )
        assert box.get_property("value") == "", find("#status").text
    assert find("#result h2").get_property("textContent") in (
        "You won the game",
        "You lost the game",
    )
