"""Runs the page's WebAssembly kernel outside a browser, through wasmtime."""

from pathlib import Path
from typing import Any, cast

import wasmtime

from bgcore.engine.calls import EngineError, Kernel

_HERE = Path(__file__).resolve().parent
KERNEL = _HERE / "kernel.wasm"
WEIGHTS = _HERE / "weights"


class WasmKernel(Kernel):
    def __init__(self, path: Path = KERNEL) -> None:
        if not path.is_file():
            raise EngineError("no-kernel", "The engine is not built yet. Run: python3 build.py")
        self.store = wasmtime.Store()
        try:
            module = wasmtime.Module(self.store.engine, path.read_bytes())
        except wasmtime.WasmtimeError as error:
            raise _broken(error) from None
        self.exports = cast(Any, wasmtime.Instance(self.store, module, []).exports(self.store))
        self.memory: wasmtime.Memory = self.exports["memory"]
        self.buffer: int = self.exports["bg_buffer"](self.store)

    def exchange(self, function: str, request: bytes) -> bytes | int:
        if request:
            self.memory.write(self.store, request, self.buffer)
        try:
            size: int = self.exports[function](self.store, len(request))
        except wasmtime.Trap as error:
            raise _broken(error) from None
        if size <= 0:
            return size or b""
        return bytes(self.memory.read(self.store, self.buffer, self.buffer + size))


def _broken(error: Exception) -> EngineError:
    return EngineError("broken-kernel", "The engine's kernel failed: {cause}", cause=error)
