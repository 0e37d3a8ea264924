from bgcore.api.engine import Engine
from bgcore.api.playing import play
from bgcore.api.reading import position

__version__: str
__all__ = ["Engine", "play", "position"]
