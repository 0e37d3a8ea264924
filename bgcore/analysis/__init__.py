"""The coach: judges decisions, gives reasons, reviews matches and sets problems.

The page starts without it, by naming a module as `analysis.review` only where it is used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bgcore.analysis import judgement, review, rollout

    __all__ = ["judgement", "review", "rollout"]
else:

    def __getattr__(name):
        if name not in ("judgement", "review", "rollout"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
