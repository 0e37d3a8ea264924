"""eXtreme Gammon's rollouts of imported positions. Those of a match lie in its record."""

from bgcore.formats.xg_rollouts import XgRollouts, read_xg_rollouts, united, write_xg_rollouts
from bgcore.storage.kind import Kind

XG_ROLLOUT = Kind[XgRollouts](
    "xg_rollout", 1, read=read_xg_rollouts, write=write_xg_rollouts, merge=united
)
"""Under its position."""
