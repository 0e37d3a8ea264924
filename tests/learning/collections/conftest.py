import pytest

from tests.fixed_evaluator import FixedEvaluator


@pytest.fixture(scope="session")
def kernel():
    return FixedEvaluator()
