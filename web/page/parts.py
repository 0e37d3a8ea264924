"""The Python that is fetched only when first needed. tools/site/bytecode.py packs it."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

_SPLIT_PACKAGES = ("bgcore.analysis", "bgcore.formats", "encodings")


def holding(error: Exception) -> str | None:
    """The part that has yet to be fetched, if that is what went wrong."""
    if not isinstance(error, ModuleNotFoundError):
        return None
    part = "coach.zip" if str(error.name).startswith("bgcore.analysis") else "reader.zip"
    return None if part in sys.path else part


async def fetch(part: str, host: Any) -> None:
    Path(part).write_bytes((await host.part(part)).to_bytes())
    sys.path.append(part)
    for package in _SPLIT_PACKAGES:
        import_module(package).__path__.append(f"{part}/{package.replace('.', '/')}")
