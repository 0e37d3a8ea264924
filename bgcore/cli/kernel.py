"""How commands think: one kernel, with the net of the rule set at hand."""

import argparse
from pathlib import Path
from typing import TypeVar

from bgcore.engine.calls import Thinking
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.nets import NETS
from bgcore.rules import Variant

T = TypeVar("T")


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT, help="default: %(default)s")


def add_weights(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--weights", type=Path, metavar="FILE", help="a net of your own training")


class Thinker:
    def __init__(self, weights: Path | None = None) -> None:
        # Loading wasmtime would slow the start of every other command.
        from bgcore.engine.host import WEIGHTS, WasmKernel

        self.kernel = WasmKernel()
        self.nets = {name: weights or WEIGHTS / file for name, file in NETS.items()}
        self.loaded: Path | None = None

    def think(self, variant: Variant, thinking: Thinking[T]) -> T:
        net = self.nets[variant.name]
        if net != self.loaded:
            self.kernel.load(net.read_bytes())
            self.loaded = net
        return self.kernel.think(thinking)
