"""What the commands that open a port share."""

from collections.abc import Iterator
from contextlib import contextmanager

from bgcore.errors import BackgammonError


@contextmanager
def listening(host: str, port: int, code: str) -> Iterator[None]:
    """Around the making of a server. Turns its failure into a BackgammonError with this code."""
    try:
        yield
    except (OSError, OverflowError, TypeError) as error:
        raise BackgammonError(
            code,
            "Cannot listen on {host}, port {port}: {cause}. Try another --port or --host.",
            host=host,
            port=port,
            cause=str(getattr(error, "strerror", error)).rstrip("."),
        ) from None
