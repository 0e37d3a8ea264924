import pytest

from bgcore.cli.kernel import Thinker
from tests.fixed_evaluator import FIXED_NET, FixedEvaluator


@pytest.fixture(scope="session")
def kernel():
    return FixedEvaluator()


@pytest.fixture(scope="session")
def thinker():
    return Thinker(FIXED_NET)
