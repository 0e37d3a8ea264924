"""Shared by the unit tests and the browser tests."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

REFERENCE = Path(__file__).resolve().parent.parent / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="add the long runs")


def pytest_configure(config):
    settings.register_profile(
        "ours",
        max_examples=100 if config.getoption("full") else 25,
        derandomize=config.getoption("hypothesis_seed") is None,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.load_profile("ours")
    # Hypothesis also draws the constants of whichever of our modules are imported by then, so
    # its examples would depend on the tests that ran before. It has no setting for this.
    no_constants = providers.Constants()
    pytest.MonkeyPatch().setattr(providers, "_get_local_constants", lambda: no_constants)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("full"):
        long = [item for item in items if item.get_closest_marker("full")]
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if not item.get_closest_marker("full")]


def pytest_terminal_summary(terminalreporter):
    """A line for each reason, where pytest would give one for each test."""
    skipped = terminalreporter.stats.get("skipped", [])
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.write_line(f"{reason} ({count})")


@pytest.fixture(scope="session")
def reference():
    """A folder of reference data that lies beside the checkout and is no part of it."""
    if not REFERENCE.is_dir():
        pytest.skip("there is no reference data beside this checkout")
    return REFERENCE
