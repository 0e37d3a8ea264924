import pytest

from bgcore.cli.kernel import Engine
from tests.fixed_evaluator import FIXED_NET, FixedEvaluator


@pytest.fixture(scope="session")
def kernel():
    return FixedEvaluator()


@pytest.fixture(scope="session")
def engine():
    return Engine(FIXED_NET)
