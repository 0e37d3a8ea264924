"""The engine for tests of wording and of the page, which a new net must not turn."""

import struct
from pathlib import Path

from bgcore.engine.calls import Query
from bgcore.engine.wasm_kernel import WasmKernel
from tools import compiler

FIXED_NET = Path(__file__).parent / "samples/fixed-net.bin"
"""A net that is never trained again. It judges every rule set."""

# Where these lie in a request, as `calls.judge` packs it.
_TAIL, _TASK, _PLIES = 12, 172, 176
_TO_THE_END = 255
_TURNS_OF_A_TRIAL = 2


class FixedEvaluator(WasmKernel):
    """The kernel with the fixed net."""

    def __init__(self):
        super().__init__(compiler.wasm())
        self.use(FIXED_NET)


class ShallowEvaluator(FixedEvaluator):
    """Searches nothing, however deep it is asked to look. Endings are still solved."""

    def exchange(self, function, request):
        return super().exchange(function, _shallow(request) if function == "bg_judge" else request)


def fix_commands(monkeypatch):
    """Has the command line think as `ShallowEvaluator` does, and on one core unless it is told."""
    use, exchange = WasmKernel.use, WasmKernel.exchange

    def shallow_exchange(kernel, function, request):
        return exchange(kernel, function, _shallow(request) if function == "bg_judge" else request)

    monkeypatch.setattr(WasmKernel, "use", lambda kernel, _net: use(kernel, FIXED_NET))
    monkeypatch.setattr(WasmKernel, "exchange", shallow_exchange)
    monkeypatch.setattr("bgcore.api.runner._cores", lambda: 1)


def _shallow(request):
    task, plies = struct.unpack_from("<2I", request, _TASK)
    changed = bytearray(request)
    struct.pack_into("<I", changed, _TAIL, _TURNS_OF_A_TRIAL if task >= Query.TRIAL else 0)
    struct.pack_into("<I", changed, _PLIES, plies if plies == _TO_THE_END else 0)
    return bytes(changed)


SHALLOW_IN_A_WORKER = f"""
const search = judge;
judge = (net, request) => {{
  const fields = new DataView(request.buffer, request.byteOffset);
  const [task, plies] = [{_TASK}, {_PLIES}].map((at) => fields.getUint32(at, true));
  fields.setUint32({_TAIL}, task >= {Query.TRIAL:d} ? {_TURNS_OF_A_TRIAL} : 0, true);
  fields.setUint32({_PLIES}, plies === {_TO_THE_END} ? plies : 0, true);
  return search(net, request);
}};
"""
"""The same as `_shallow`, to be added to web/worker.js."""
