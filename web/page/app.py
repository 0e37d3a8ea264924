"""Puts the runner, the browser and the screen together, and brings back what was last there."""

import os
import time

from pyodide.ffi import create_proxy
from pyscript import document, window

from bgcore.language import speak
from bgcore.ui.app.messages import decode
from bgcore.ui.app.model import DAY, World
from bgcore.ui.shell.runner import Runner
from page.host import Browser
from page.inputs import Inputs
from page.screen import Screen, drawn_afresh


def _today() -> int:
    return int(time.time() - 60 * window.Date.new().getTimezoneOffset()) // DAY


def _now() -> int:
    return round(1000 * time.monotonic())


def _time() -> int:
    return round(1000 * time.time())


def launch() -> None:
    scripts = window.backgammonHost.forPython(window.backgammonHost)
    speak(scripts.firstLanguage, scripts.firstCatalogue.to_bytes())
    address = window.location.origin + window.location.pathname
    world = World(lambda: os.urandom(16).hex(), _today, _now, _time, scripts.device, address)
    screen = Screen(scripts)
    runner = Runner(Browser(scripts), world, screen.draw)
    inputs = Inputs(runner, screen, scripts)
    inputs.bind()
    # The page and these proxies live equally long.
    scripts.connect(create_proxy(lambda text: runner.send(decode(text))))
    window.drawAfresh = create_proxy(lambda: drawn_afresh(runner.model, runner.page))

    def arrive() -> None:
        inputs.follow(scripts.firstAddress())
        if pressed := scripts.takePress():
            runner.send(decode(pressed))

    def ready() -> None:
        document.documentElement.setAttribute("data-ready", "")

    runner.host.spawn(runner.start(scripts.lastMatch(), arrive, ready, reopened=scripts.reopened))
