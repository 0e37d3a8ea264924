import pytest

from bgcore.api.runner import Runner
from tests.fixed_evaluator import FIXED_NET, FixedEvaluator


@pytest.fixture(scope="session")
def kernel():
    return FixedEvaluator()


@pytest.fixture(scope="session")
def engine():
    return Runner(FIXED_NET)
