import pytest

from bgcore.engine.wasm_kernel import WEIGHTS, WasmKernel
from bgcore.language import ENGLISH, speak
from tools import compiler


@pytest.fixture(scope="session")
def kernel():
    """The engine as it is shipped. tests/ui and tests/analysis have a fixed one."""
    kernel = WasmKernel(compiler.wasm())
    kernel.load((WEIGHTS / "standard.bin").read_bytes())
    return kernel


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    speak(ENGLISH)
