"""Runs the page's WebAssembly kernel outside a browser, through wasmtime."""

import ctypes
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import wasmtime
from wasmtime import _bindings as c_api

from bgcore.engine.calls import BUFFER_SIZE, EngineError, Kernel

_HERE = Path(__file__).resolve().parent
KERNEL = _HERE / "kernel.wasm"
WEIGHTS = _HERE / "weights"


@lru_cache(2)
def _compiled(code: bytes) -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    # Its cache on disk saves each command and worker a tenth of a second. It needs a home folder.
    with suppress(wasmtime.WasmtimeError):
        config.cache = True
    engine = wasmtime.Engine(config)
    try:
        return engine, wasmtime.Module(engine, code)
    except wasmtime.WasmtimeError as error:
        raise _broken(error) from None


class _Function:
    """A function from one whole number to another, called through wasmtime's C interface.

    wasmtime's own call looks up the types each time, which takes longer than many a request.
    These names are not public, so pyproject.toml allows only the versions that have been tried.
    """

    def __init__(self, store: wasmtime.Store, function: wasmtime.Func) -> None:
        self._owners = store, function
        self._value = c_api.wasmtime_val_t()
        value = ctypes.pointer(self._value)
        self._arguments = store._context(), ctypes.pointer(function._func), value, 1, value, 1

    def __call__(self, number: int) -> int:
        self._value.of.i32 = number
        trap = ctypes.POINTER(c_api.wasm_trap_t)()
        error = c_api.wasmtime_func_call(*self._arguments, ctypes.byref(trap))
        if error:
            raise _broken(wasmtime.WasmtimeError._from_ptr(error))
        if trap:
            raise _broken(wasmtime.Trap._from_ptr(trap))
        return int(self._value.of.i32)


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
        self._functions = {
            name: _Function(self.store, self.exports[name])
            for name in ("bg_load", "bg_plays", "bg_judge")
        }
        self.net: Path | None = None

    def use(self, net: Path) -> None:
        """Loads these weights, unless it has them from the last call."""
        if net != self.net:
            self.net = None
            self.load(net.read_bytes())
            self.net = net

    def exchange(self, function: str, request: bytes) -> bytes | int:
        self.buffer[: len(request)] = request
        size = self._functions[function](len(request))
        return size if size < 0 else bytes(self.buffer[:size])


def _broken(error: Exception) -> EngineError:
    return EngineError("broken-kernel", "The engine's kernel failed: {cause}", cause=error)
