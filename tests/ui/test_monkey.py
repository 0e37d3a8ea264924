"""Whatever a player presses, the page neither fails nor stores what it cannot read."""

import random

import pytest

from bgcore.rules import Imported
from bgcore.ui.exchange import open_source
from bgcore.ui.saves import read_save
from tests.ui.driver import Driver
from tests.ui.monkey import press_something


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 5))]
)
def test_random_presses(kernel, seed):
    chance, page = random.Random(seed), Driver(kernel=kernel).send("sheet")
    for _ in range(1500):
        press_something(page, chance)
    assert len(page.saves) > 1
    for identity, text in page.saves.items():
        assert read_save(text).id == identity


@pytest.mark.full
def test_real_files_can_be_looked_at_wherever_they_are_odd(reference):
    odd = 0
    for file in sorted((reference / "matches").iterdir()):
        page = Driver().handle(lambda model, file=file: open_source(model, file.read_bytes()))
        for number, log in enumerate(page.session.match.games):
            for index, entry in enumerate(log.entries):
                if isinstance(entry.action, Imported):
                    odd += 1
                    assert page.send("look", f"{number} {index}").status, file.name
        assert read_save(page.saves[page.session.id]).match == page.session.match
    assert odd > 20
