"""Which sound and which buzz each thing on the board gives."""

import pytest

from tests.ui.driver import Driver


def at(position, opponent="human", kernel=None):
    return Driver(f"position=standard:{position}&opponent={opponent}", kernel)


@pytest.mark.parametrize(
    ("position", "point", "sounds"),
    [
        ("13,8:6x15:31", 13, ["step"]),
        ("13,8:15,6x14:31", 13, ["hit"]),
        ("3,2:6x15:31", 3, ["off"]),
        ("3:6x15:31", 3, ["off", "win"]),
    ],
)
def test_a_tap_sounds_like_what_it_does_and_buzzes(position, point, sounds):
    host = at(position).tap(point).host
    assert host.sounds == host.buzzes == sounds


def test_the_computers_win_is_no_fanfare_and_its_steps_do_not_buzz(kernel):
    page = at("6x3:1:21:cube=off", "beginner", kernel).type("6/4 6/5")
    assert (page.host.sounds, page.host.buzzes) == (["step", "roll", "off", "loss"], [])


@pytest.mark.parametrize(
    ("setting", "left"),
    [("sound", (0, 1, True)), ("buzz", (1, 0, True)), ("motion", (1, 1, False))],
)
def test_sound_buzz_and_motion_are_each_turned_off_alone(setting, left):
    page = at("13,8:6x15:31").prefer(**{setting: "off"}).tap(13)
    assert (len(page.host.sounds), len(page.host.buzzes), page.page.glide > 0) == left
