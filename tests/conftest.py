import pytest

from bgcore.engine.host import WEIGHTS, WasmKernel
from tools import compiler


@pytest.fixture(scope="session")
def kernel():
    kernel = WasmKernel(compiler.wasm())
    kernel.load((WEIGHTS / "standard.bin").read_bytes())
    return kernel
