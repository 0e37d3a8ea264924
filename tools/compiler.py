"""Compiles the kernel with Zig's clang: to WebAssembly for players, natively for training."""

import hashlib
import os
import platform
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
KERNEL = ROOT / "bgcore/engine/kernel"
CACHE = ROOT / ".cache/kernel"
WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Werror")
_COMMON = ("-std=gnu11", "-O3", "-g0", "-fno-math-errno", "-fvisibility=hidden", *WARNINGS)
_WASM = (
    *("--target=wasm32-freestanding", "-msimd128", "-mbulk-memory", "-mnontrapping-fptoint"),
    *("-nostdlib", "-Wl,--no-entry", "-rdynamic", "-s", "-Wl,-z,stack-size=1048576"),
)
_PTX = ("--target=nvptx64-cuda", "-mcpu=sm_90+ptx80", "-S", "-Wno-unused-command-line-argument")


def wasm() -> Path:
    return _compiled("kernel.wasm", _WASM, ())


def native(*extra_sources: Path) -> Path:
    """A shared library for this processor."""
    flags = ("-shared", "-fPIC", "-march=native", "-ffp-contract=fast")
    return _compiled(f"kernel-{platform.node()}.so", flags, extra_sources)


def ptx(*extra_sources: Path) -> Path:
    """Assembly for an NVIDIA GPU, which its driver compiles."""
    return _compiled("kernel.ptx", (*_PTX, "-ffp-contract=fast"), extra_sources)


def _compiled(name: str, flags: Sequence[str], extra_sources: Sequence[Path]) -> Path:
    sources = [*sorted(KERNEL.glob("*.c")), *extra_sources]
    # One translation unit, so that the compiler can inline across files.
    unit = "".join(f'#include "{source.as_posix()}"\n' for source in sources)
    headers = sorted({header for source in sources for header in source.parent.glob("*.h")})
    texts = b"".join(path.read_bytes() for path in [*sources, *headers])
    digest = hashlib.sha256(texts + " ".join((*_COMMON, *flags)).encode()).hexdigest()[:12]
    target = CACHE / digest / name
    if not target.exists():
        folder = target.parent / str(os.getpid())
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "unit.c").write_text(unit, "utf-8")
        command = [sys.executable, "-m", "ziglang", "cc", *_COMMON, *flags, f"-I{KERNEL}"]
        subprocess.run([*command, "unit.c", "-o", name], cwd=folder, check=True)
        (folder / name).replace(target)
    return target
