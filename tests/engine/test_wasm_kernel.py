import pytest
import wasmtime

from bgcore.engine.calls import EngineError
from bgcore.engine.wasm_kernel import WasmKernel

ECHO = """(module (memory (export "memory") 32)
    (func (export "bg_buffer") (result i32) i32.const 0)
    (func (export "bg_load") (export "bg_plays") (param i32) (result i32) local.get 0)
    (func (export "bg_judge") (param i32) (result i32) unreachable))"""


def echo(folder, name):
    path = folder / "echo.wasm"
    path.write_bytes(wasmtime.wat2wasm(ECHO.replace("module", f"module ${name}")))
    return WasmKernel(path)


def test_a_trap_is_an_error_and_the_next_call_works(tmp_path):
    kernel = echo(tmp_path, "trapping")
    with pytest.raises(EngineError, match=r"(?s)kernel failed.*unreachable"):
        kernel.call("bg_judge", b"one")
    assert kernel.call("bg_plays", b"another") == b"another"


def test_it_needs_no_cache_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "file"))
    assert echo(tmp_path, "homeless").call("bg_plays", b"hello") == b"hello"
