"""Runs the page's WebAssembly kernel outside a browser, through wasmtime."""

from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import wasmtime

from bgcore.engine.calls import BUFFER_SIZE, EngineError, Kernel

_HERE = Path(__file__).resolve().parent
KERNEL = _HERE / "kernel.wasm"
WEIGHTS = _HERE / "weights"


@lru_cache(2)
def _compiled(code: bytes) -> tuple[wasmtime.Engine, wasmtime.Module]:
    engine = wasmtime.Engine()
    try:
        return engine, wasmtime.Module(engine, code)
    except wasmtime.WasmtimeError as error:
        raise _broken(error) from None


class WasmKernel(Kernel):
    def __init__(self, path: Path = KERNEL) -> None:
        if not path.is_file():
            raise EngineError("no-kernel", "The engine is not built yet. Run: python3 build.py")
        engine, module = _compiled(path.read_bytes())
        self.store = wasmtime.Store(engine)
        self.exports = cast(Any, wasmtime.Instance(self.store, module, []).exports(self.store))
        self.memory: wasmtime.Memory = self.exports["memory"]
        # The memory never grows, so this view holds, and is far quicker than reading and writing.
        start = self.exports["bg_buffer"](self.store)
        self.buffer = memoryview(self.memory.get_buffer_ptr(self.store, BUFFER_SIZE, start)).cast(
            "B"
        )
        self.net: Path | None = None

    def use(self, net: Path) -> None:
        """Loads these weights, unless it has them from the last call."""
        if net != self.net:
            self.net = None
            self.load(net.read_bytes())
            self.net = net

    def exchange(self, function: str, request: bytes) -> bytes | int:
        self.buffer[: len(request)] = request
        try:
            size: int = self.exports[function](self.store, len(request))
        except wasmtime.Trap as error:
            raise _broken(error) from None
        return size if size < 0 else bytes(self.buffer[:size])


def _broken(error: Exception) -> EngineError:
    return EngineError("broken-kernel", "The engine's kernel failed: {cause}", cause=error)
