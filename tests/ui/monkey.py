"""Presses whatever the page offers."""

import html
import json
import re

from bgcore.rules import VARIANTS

BUTTON = re.compile(r'data-intent="([\w-]+)"\s+data-value="([^"]*)"(?![^>]*disabled)')
AREAS = [*map(str, range(1, 25)), "bar", "dice", "dice", "tray-top", "tray-bottom"]
KEYS = [
    ("proceed", ""),
    ("undo", ""),
    ("hint", ""),
    ("read", ""),
    ("pause", ""),
    ("command", "review"),
    ("step", "on"),
    ("step", "last"),
    ("sheet", ""),
]
FORMS = [("settings", "tutor=on"), ("settings", "play_forced=on"), ("edit-form", "tool=erase")]


def answer_calls(page):
    while page.calls:
        call = page.calls.pop(0)
        if call.function == "load":
            page.send(call.reply, page.saves.get(call.arguments[0], ""), wait=False)
        elif call.reply == "shelf":
            listing = [
                {"id": key, "date": "", "summary": json.loads(text)["summary"]}
                for key, text in page.saves.items()
            ]
            page.send("shelf", json.dumps(listing), wait=False)


def press_something(page, chance):
    regions = (
        ["sheet"]
        if page.model.sheet
        else ["heading", "actions", "coach", "moves", "notice", "steps"]
    )
    buttons = BUTTON.findall("".join(page.page.html[region] for region in regions))
    buttons = [
        (name, html.unescape(value))
        for name, value in buttons
        if name not in ("type", "rollout") and value != "deepest"
    ]
    turn = page.session and page.session.turn
    draw = chance.random()
    page.now += 2000
    if draw < 0.25 and page.timers:
        page.handle(page.timers.pop(0), wait=False)
    elif draw < 0.4 and page.thoughts:
        page.handle(page.think(), wait=False)
    elif page.model.sheet == "start" and draw < 0.7:
        opponent, dice = chance.choice(["human", "casual"]), chance.choice(["random", "manual"])
        page.send(
            "start",
            f"play={chance.choice(list(VARIANTS))}&opponent={opponent}&dice={dice}&clock=on",
            wait=False,
        )
    elif draw < 0.6 and not page.model.sheet:
        steps = turn.next_steps() if turn else []
        area = chance.choice([str(min(step.source, 24)) for step in steps] * 9 + AREAS)
        gestures = ["tap"] if area == "dice" else ["tap", "tap", "tap", "lift", "drop"]
        page.send(chance.choice(gestures), area, wait=False)
    else:
        page.send(*chance.choice(buttons * 3 + KEYS * (not page.model.sheet) + FORMS), wait=False)
    answer_calls(page)
