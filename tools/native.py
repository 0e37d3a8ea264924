"""The native build of the kernel, behind the same interface as the WebAssembly one."""

import ctypes
import shutil
import tempfile
from pathlib import Path

from bgcore.engine.calls import Kernel


class NativeKernel(Kernel):
    def __init__(self, path: Path) -> None:
        # A library is loaded once per file, so each kernel needs its own copy to hold its own net.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            self.library = ctypes.CDLL(shutil.copy(path, folder))
        self.library.bg_buffer.restype = ctypes.c_void_p
        self.buffer: int = self.library.bg_buffer()

    def exchange(self, function: str, request: bytes) -> bytes | int:
        ctypes.memmove(self.buffer, request, len(request))
        size: int = getattr(self.library, function)(len(request))
        return ctypes.string_at(self.buffer, size) if size >= 0 else size
