"""Presses whatever the page offers, and lets replies come late, fail or get lost."""

import html
import re

from bgcore.formats.files import write_match
from bgcore.rules import VARIANTS, Settings
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.messages import Back, CloseDialogs, decode
from bgcore.ui.shell import messages as shell
from tests.games import random_match
from tests.ui.driver import File

AREAS = [*map(str, range(1, 25)), "bar", "dice", "dice", "tray-top", "tray-bottom"]
KEYS = ["Enter", "u", "h", "r", "p", "m", "?", "ArrowRight", "ArrowLeft", "Home", "End"]
TYPED = ["roll", "roll 3 1", "roll 2 1", "double", "take", "resign 1", "accept", "next", "review"]
POSITIONS = [
    "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:31",
    "standard:5,2:1:offer=double",
    "standard:bar,13:6x2,5x2,4x2,3x2,2x2,1x2,13",
    "acey-deucey:6,5,4,3:6x9:choose",
]
PLACES = ["library", "learn", "lesson=1", "daily", "problem", "openings", "collections", "edit"]
PLACES += ["home", "study", "new", "transcribe", "library=errors", "play=standard&opponent=friend"]
PLACES += ["find"]
MAT = write_match(random_match(Settings(length=1), 1), "mat").text
_FORM = re.compile(r"<form ([^>]*)>(.*?)</form>", re.DOTALL)
_CONTROL = re.compile(r"<input ([^>]*)>|<select ([^>]*)>(.*?)</select>", re.DOTALL)


def attributes(tag):
    return {key: html.unescape(value) for key, value in re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)}


def controls(form):
    """Each control's attributes, with its values as `choices` and the present one as `value`."""
    for tag, select, options in _CONTROL.findall(form):
        control = attributes(tag or select)
        control["choices"] = [control.get("value", ""), *["0", "2"] * ("min" in control)]
        if select:
            listed = [attributes(each) for each in re.findall("<option ([^>]*)>", options)]
            control["choices"] = [each["value"] for each in listed]
            control["value"] = next((o for o in listed if "selected" in o), listed[0])["value"]
        elif control["type"] == "checkbox":
            control["choices"] = [control["value"], control.get("data-off", "")]
            control["value"] = control["choices"]["checked" not in control]
        if "name" in control:
            yield control


def forms(page):
    """The live forms, as their attributes and their controls."""
    return [
        (attributes(tag), list(controls(rest))) for tag, rest in _FORM.findall(page.live_markup())
    ]


def filled(form, event, /, **changes):
    """The message that a browser would send."""
    sends, found = form
    values = {
        each["name"]: each.get("value", "")
        for each in found
        if each.get("type") != "radio" or "checked" in each
    }
    return decode(sends[f"data-{event}"], form=values | changes)


def on_offer(page, chance):
    """A button, or a form with one thing changed."""
    messages = [message for _names, message in page.buttons()]
    for form in forms(page):
        if "data-submit" in form[0]:
            messages += [filled(form, "submit")] * 4
        if "data-change" in form[0] and form[1]:
            control = chance.choice(form[1])
            change = {control["name"]: chance.choice(control["choices"])}
            if "language" not in change:
                messages += [filled(form, "change", **change)] * 3
    # The deepest level is slow, and no different.
    return chance.choice([each for each in messages if "deepest" not in repr(each)] or [Back()])


def on_the_board(page, chance):
    table = getattr(page.mode, "table", None)
    steps = table.session.turn.next_steps() if table and table.session.turn else []
    if steps and chance.random() < 0.7:
        step = chance.choice(steps)
        return inputs.TakeStep(step.source, step.die)
    return chance.choice([inputs.Tap, inputs.Tap, inputs.Lift, inputs.Drop])(chance.choice(AREAS))


def from_outside(page, chance):
    """An address, a file, or news from the browser."""
    opponent = f"opponent={chance.choice(['human', 'casual', 'casual'])}"
    options = chance.sample(["dice=manual", "clock=on", "touch_move=on", "white=Ann"], 2)
    addresses = [
        "&".join([f"play={chance.choice(list(VARIANTS))}", opponent, "length=1", *options]),
        f"position={chance.choice(POSITIONS)}&{opponent}",
        f"position={chance.choice(POSITIONS)}",
        *chance.sample(PLACES, 3),
    ]
    return chance.choice(
        [
            *(routes.Follow(parse_form(address)) for address in addresses),
            routes.OpenFiles((File(MAT),)),
            routes.OpenText(chance.choice([*POSITIONS, "nonsense"])),
            routes.Prefer({chance.choice(["tutor", "play_forced", "tap_to_select"]): "on"}),
            shell.Hidden(chance.random() < 0.3),
            shell.StorageFailed("full"),
            shell.UpdateReady(),
            shell.MatchCopied(page.host.place[0], f"copy{chance.getrandbits(32)}"),
        ]
    )


def any_message(page, chance):
    draw = chance.random()
    if draw < 0.5 or (page.sheet and draw < 0.85):
        return on_offer(page, chance)
    if draw < 0.72:
        return on_the_board(page, chance)
    if draw < 0.8:
        return inputs.Key(chance.choice(KEYS))
    if draw < 0.88:
        return inputs.Command(chance.choice(TYPED))
    return chance.choice([Back(), CloseDialogs()]) if draw < 0.94 else from_outside(page, chance)


def let_something_happen(page, chance):
    """A reply or a timer, out of order."""
    host = page.host
    host.now += 500
    if host.timers and chance.random() < 0.5:
        page.fire(min(host.timers, key=lambda timer: timer[0]))
    for _ in range(6):
        if host.tasks:
            page.step(chance.choice(host.tasks))


def press_something(page, chance):
    page.runner.send(any_message(page, chance))
    let_something_happen(page, chance)
