"""Backgammon, Dutch and Acey-Deucey: rules, files and an engine. See docs/library.md."""

__version__ = "0.1.0"

# Each public name's module in bgcore/api. Type checkers and editors read __init__.pyi instead.
_MODULES = {
    "Engine": "engine",
    "open_match": "reading",
    "play": "playing",
    "position": "reading",
    "svg": "drawing",
    # What an engine answers with, for annotations.
    "Chances": "hints",
    "CubeVerdict": "hints",
    "Decision": "reviews",
    "Estimates": "rollouts",
    "RankedPlay": "hints",
    "Review": "reviews",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    """Loads a name at its first use, so that the page and the rules never pay for it."""
    if name not in _MODULES:
        raise AttributeError(f"module 'bgcore' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"bgcore.api.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
