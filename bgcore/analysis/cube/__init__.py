"""Studies a cube decision: take points, other scores, market losers and race counts."""
