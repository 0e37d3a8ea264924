"""Runs inside Pyodide at build time, and writes four zips of bytecode.

Compiling its library is most of Pyodide's start, and most of that library is never used.
"""

import importlib
import marshal
import sys
import zipfile
from collections.abc import Container
from importlib.util import MAGIC_NUMBER
from pathlib import Path

PROJECT = Path("/project")
PACKAGES = {"bgcore": PROJECT, "page": PROJECT / "web"}
DECODER = "charset_normalizer"
COMMAND_LINE_ONLY = ("bgcore/cli/", "bgcore/__main__", "bgcore/engine/host")
AT_START = ("bgcore.ui.update", "bgcore.ui.views.patch", "bgcore.engine.nets")
# PyScript, web/page and late imports within the library need these. The browser tests would
# fail on one that is missing.
ALSO_NEEDED = (
    *("asyncio", "base64", "html", "inspect", "json", "pathlib", "traceback", "warnings"),
    *("annotationlib", "linecache", "tokenize", "pyodide.ffi.wrappers"),
    *(f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "utf_8_sig", "unicode_escape")),
)


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    # Flag 1 is an unchecked hash: there is no source to compare with.
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def write(name: str, files: dict[str, bytes]) -> None:
    # Stored, not deflated: the host's gzip does better on the whole, and imports are quicker.
    with zipfile.ZipFile(f"/out/{name}", "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content)


def library(beyond: Container[str] = ()) -> dict[str, bytes]:
    """The standard library's modules that have been loaded so far."""
    whole = next(path for path in sys.path if path.startswith("/lib/") and path.endswith(".zip"))
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(whole) as archive:
        used = [name for name in archive.namelist() if f"{whole}/{name}" in loaded]
        return {
            f"{name}c": bytecode(archive.read(name), name, 2)
            for name in used
            if f"{name}c" not in beyond
        }


def take_loaded(waiting: dict[str, bytes]) -> dict[str, bytes]:
    """Takes out those of our modules that have been imported so far."""
    return {name: waiting.pop(name) for name in list(waiting) if module_in(name) in sys.modules}


def module_in(file: str) -> str:
    return file.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def main() -> None:
    sys.dont_write_bytecode = True
    ours = {
        path.relative_to(parent).as_posix(): path.read_bytes()
        for package, parent in PACKAGES.items()
        for path in (parent / package).rglob("*.py")
    }
    ours = {name: text for name, text in ours.items() if not name.startswith(COMMAND_LINE_ONLY)}
    # Docstrings stay: without one, each dataclass would work out its own, slowly.
    waiting = {f"{name}c": bytecode(text, name, 1) for name, text in ours.items()}
    page = {name: waiting.pop(name) for name in list(waiting) if name.startswith("page/")}

    sys.path.insert(0, str(PROJECT))
    for name in (*ALSO_NEEDED, *AT_START):
        importlib.import_module(name)
    write("app.zip", page | take_loaded(waiting))
    at_start = library()
    write("python_stdlib.zip", at_start)

    for name in waiting:
        if name.startswith("bgcore/analysis/"):
            importlib.import_module(module_in(name))
    write("coach.zip", take_loaded(waiting) | library(beyond=at_start))

    # The rest reads and writes files, with whatever decoding one of them loads.
    importlib.import_module("bgcore.formats.files")
    sys.path.append("/libraries")
    from bgcore.formats.intake import as_text

    for encoding in ("utf-8", "utf-16", "utf-16-be", "cp1252"):
        as_text("Zoë: 5 point match, 20 €".encode(encoding))
    decoder = {
        f"{DECODER}/{path.name}c": bytecode(path.read_bytes(), path.name, 2)
        for path in Path("/libraries", DECODER).glob("*.py")
    }
    write("reader.zip", waiting | decoder | library(beyond=at_start))


main()
