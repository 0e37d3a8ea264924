"""Puts the site together: `python -m tools.site.build DIR`."""

import base64
import hashlib
import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from string import Template

from bgcore.ui.board import art
from bgcore.ui.shell import splash
from tools import compiler
from tools.site import catalogues, runtime, scripts, welcome
from tools.site.licences import licences
from tools.site.runtime import WEB, Files, visible

ENGINE = compiler.KERNEL.parent

_STYLES = ("base", "controls", "board", "themes", "layout", "coach", "sheets")
"""In this order, and then all others by name."""
_POLICY = "; ".join(
    (
        "default-src 'self'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
        # A picture of the board is drawn by way of a data: address.
        "img-src 'self' data:",
    )
)
_PLUGINS = (
    "codemirror",
    "deprecations-manager",
    "donkey",
    "error",
    "py-editor",
    "py-game",
    "py-terminal",
)


def build_site(target: Path) -> None:
    """Replaces `target` with the finished site."""
    files = _site()
    shutil.rmtree(target, ignore_errors=True)
    for name, content in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)


def _site() -> Files:
    runtime.install_packages()
    compiled = runtime.precompiled()
    bundles = json.loads(compiled["bundles.json"])
    javascript, at_once = scripts.bundled()
    # Each part lies in a folder named by its content, so a load never mixes two releases.
    parts = {
        "app": _app(compiled["app.zip.zz"]) | javascript,
        "pyodide": runtime.pyodide(compiled["python_stdlib.zip.zz"]),
        "pyscript": runtime.pyscript(),
        "engine": _engine(),
        "parts": {name: content for name, content in compiled.items() if name.endswith(".chunk")}
        | {f"{code}.mo": catalogues.compiled(code) for code in catalogues.FILES}
        | _files_in(WEB / "data"),
    }
    at_start = {
        "app": {"app.zip.zz", "main.py", *at_once},
        **{part: set(parts[part]) for part in ("pyodide", "pyscript")},
    }
    folders = {part: f"{part}-{_digest(files)}" for part, files in parts.items()}
    hashed = {f"{folders[part]}/{n}": data for part in parts for n, data in parts[part].items()}
    for_scripts = {
        "pyscript": f"{folders['pyscript']}/start.js",
        "host": f"{folders['app']}/host.js",
        **{part: f"{folders[part]}/" for part in ("engine", "parts")},
        "preload": {
            f"{folders[part]}/{name}": len(parts[part][name])
            for part, names in at_start.items()
            for name in sorted(names)
        },
        "sizes": {name: len(content) for name, content in sorted(parts["parts"].items())},
        "bundles": bundles,
    }
    plain = {
        "index.html": _index(folders, for_scripts).encode(),
        "manifest.webmanifest": (WEB / "manifest.webmanifest").read_bytes(),
        "licences.txt": licences().encode("utf-8-sig"),
        **{f"icons/{name}": icon for name, icon in _files_in(WEB / "icons").items()},
    }
    release = {
        "name": _digest(hashed | plain),
        "app": folders["app"],
        "files": {name: integrity(content) for name, content in hashed.items()}
        | {name.replace("index.html", "./"): "" for name in plain},
    }
    worker = (WEB / "sw.js").read_text("utf-8").replace("$release", json.dumps(release, indent=1))
    return hashed | plain | {"sw.js": worker.encode(), ".nojekyll": b""}


def _app(python: bytes) -> Files:
    styles = _files_in(WEB / "css")
    return {
        "app.zip.zz": python,
        "main.py": (WEB / "main.py").read_bytes(),
        "style.css": b"".join(styles.pop(f"{name}.css") for name in _STYLES)
        + b"".join(styles.values()),
        "drawn.js": welcome.drawn(),
    }


def _files_in(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in visible(folder)}


def _engine() -> Files:
    return {
        "kernel.wasm": compiler.wasm().read_bytes(),
        "worker.js": (WEB / "worker.js").read_bytes(),
        **{net.name: net.read_bytes() for net in (ENGINE / "weights").glob("*.bin")},
    }


def _index(folders: dict[str, str], release: Mapping[str, object]) -> str:
    no_plugins = {"plugins": [f"!{plugin}" for plugin in _PLUGINS]}
    config = no_plugins | {
        "interpreter": f"./{folders['pyodide']}/pyodide.mjs",
        "files": {f"./{folders['app']}/app.zip": "./app.zip"},
        "packages_cache": "never",
    }
    page = Template((WEB / "index.html").read_text("utf-8"))
    return page.substitute(
        folders | splash.texts(),
        policy=_POLICY,
        definitions=art.definitions(),
        config=json.dumps(config),
        no_plugins=json.dumps(no_plugins),
        release=json.dumps(release, separators=(",", ":")),
    )


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:10]


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


if __name__ == "__main__":
    build_site(Path(sys.argv[1]))
    # Where a wheel has it, so that `bgcore hint` works in a checkout too.
    shutil.copyfile(compiler.wasm(), ENGINE / "kernel.wasm")
