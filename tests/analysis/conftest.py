import pytest

from bgcore.cli.kernel import Thinker


@pytest.fixture(scope="session")
def thinker(kernel):
    """Has each rule set's own net. Asking for `kernel` sees to it that one is built."""
    return Thinker()
