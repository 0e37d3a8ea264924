"""Sees to it that nothing but a test's own steps and seeds decides what the page does."""

from itertools import count

import pytest

from bgcore.ui.app import slicing
from bgcore.ui.shell.features import FEATURES, feature
from tests.fixed_evaluator import FixedEvaluator, ShallowEvaluator
from tests.ui import fake_friend, tasks

# A message can be decoded only once its class is defined, whichever test ran before.
for name in FEATURES:
    feature(name)


@pytest.fixture(scope="session")
def kernel():
    return ShallowEvaluator()


@pytest.fixture(scope="session")
def searching_kernel():
    """For the few tests that need a search as deep as the page asks for."""
    return FixedEvaluator()


@pytest.fixture(autouse=True)
def _steady_slices(monkeypatch):
    """Long work pauses after so many steps, and not after so much time."""
    ticks = count()
    monkeypatch.setattr(slicing, "monotonic", lambda: next(ticks) / 1024)


@pytest.fixture(autouse=True)
def _same_keys(monkeypatch):
    """A friend's keys decide the dice, so they are numbered afresh in each test."""
    monkeypatch.setattr(fake_friend, "_SERIAL", count())


@pytest.fixture(autouse=True)
def _no_task_is_left():
    yield
    tasks.close_all()
