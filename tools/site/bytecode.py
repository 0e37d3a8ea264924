"""Runs inside Pyodide at build time, and writes bytecode: for the start, and for each bundle.

Compiling its library is most of Pyodide's start, and most of that library is never used.
"""

import json
import marshal
import sys
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

PROJECT, OUT = Path("/project"), Path("/out")
# PyScript, web/page and late imports within the library need these. The browser tests would
# fail on one that is missing.
ALSO_NEEDED = (
    *("asyncio", "base64", "html", "inspect", "json", "pathlib", "traceback", "warnings"),
    # For a merge of two records, which must work wherever a match is saved.
    "difflib",
    *("annotationlib", "linecache", "tokenize", "pyodide.ffi.wrappers"),
    *(f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "utf_8_sig", "unicode_escape")),
)


class Source(NamedTuple):
    path: str
    text: str

    def compiled(self) -> bytes:
        # Our docstrings stay: without one, each dataclass would work out its own, slowly.
        optimize = 1 if self.path.startswith("bgcore/") else 2
        code = compile(self.text, self.path, "exec", dont_inherit=True, optimize=optimize)
        return marshal.dumps(code)


def loaded(names: Iterable[str]) -> dict[str, Source]:
    """Those of these modules that are written in Python, and not built into Pyodide."""
    sources = {}
    for name in names:
        spec = getattr(sys.modules[name], "__spec__", None)
        if spec and spec.name == name and str(spec.origin).endswith(".py"):
            ending = ".py" if spec.submodule_search_locations is None else "/__init__.py"
            sources[name] = Source(name.replace(".", "/") + ending, spec.loader.get_source(name))
    return sources


def loaded_by(work: Callable[[], object]) -> dict[str, Source]:
    """What this imports beyond the start. It is forgotten again, for the next to find."""
    before = set(sys.modules)
    work()
    new = sys.modules.keys() - before
    sources = loaded(new)
    for name in new:
        parent, _dot, child = name.rpartition(".")
        if parent in before:
            vars(sys.modules[parent]).pop(child, None)
        del sys.modules[name]
    return sources


def write_zip(name: str, sources: Iterable[Source]) -> None:
    # Flag 1 is an unchecked hash: there is no source to compare with.
    header, packed = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8), BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for source in sorted(sources):
            archive.writestr(zipfile.ZipInfo(f"{source.path}c"), header + source.compiled())
    # GitHub Pages does not compress a zip. As a whole it shrinks more than file by file, and
    # web/runtime/fetch-ahead.js undoes that.
    (OUT / f"{name}.zz").write_bytes(zlib.compress(packed.getvalue(), 9))


def write_bundles(bundles: dict[str, dict[str, Source]]) -> None:
    """Modules that the same bundles need make one chunk, so none is fetched twice."""
    chunks: dict[tuple[str, ...], dict[str, tuple[bool, bytes]]] = defaultdict(dict)
    every = {name: source for sources in bundles.values() for name, source in sources.items()}
    for name, source in sorted(every.items()):
        users = tuple(bundle for bundle in bundles if name in bundles[bundle])
        chunks[users][name] = source.path.endswith("/__init__.py"), source.compiled()
    listed: dict[str, list[str]] = {bundle: [] for bundle in bundles}
    for index, (users, modules) in enumerate(sorted(chunks.items())):
        file = f"{users[0] if len(users) == 1 else f'shared{index}'}.chunk"
        (OUT / file).write_bytes(zlib.compress(marshal.dumps(modules)))
        for bundle in users:
            listed[bundle].append(file)
    (OUT / "bundles.json").write_text(json.dumps(listed))


def use(modules: Iterable[str]) -> None:
    for name in modules:
        import_module(name)
    if "bgcore.formats.files" in sys.modules:
        # Decoding imports what it needs only when it meets a file.
        for encoding in ("utf-8", "utf-16", "utf-16-be", "cp1252"):
            as_text = import_module("bgcore.formats.intake").as_text
            as_text("Zoë: 5 point match, 20 €".encode(encoding))


def main() -> None:
    # Each bundle imports much of the same again, and so does the next build.
    sys.dont_write_bytecode, sys.pycache_prefix = False, str(PROJECT / ".cache/pyodide")
    sys.path.insert(0, str(PROJECT))
    use((*ALSO_NEEDED, "bgcore.ui.shell.runner", "bgcore.ui.shell.patch"))
    features = import_module("bgcore.ui.shell.features")
    use(f"bgcore.ui.{name}.feature" for name in ("shell", *features.AT_START))
    at_start = loaded(list(sys.modules)).values()
    ours = [source for source in at_start if source.path.startswith("bgcore/")]
    wiring = [
        Source(path.relative_to(PROJECT / "web").as_posix(), path.read_text("utf-8"))
        for package in ("page", "runtime")
        for path in (PROJECT / "web" / package).glob("*.py")
    ]
    write_zip("app.zip", ours + wiring)
    write_zip("python_stdlib.zip", set(at_start) - set(ours))
    sys.path.append("/libraries")
    needs = features.BUNDLES.items()
    write_bundles({name: loaded_by(partial(use, modules)) for name, modules in needs})


main()
