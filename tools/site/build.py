"""Puts the site together: `python -m tools.site.build DIR`."""

import base64
import hashlib
import json
import shutil
import sys
from pathlib import Path
from string import Template

from bgcore.ui.views import art, splash
from tools import compiler
from tools.site import catalogues, runtime, welcome
from tools.site.licences import licences
from tools.site.runtime import MODULES, WEB, Files

ENGINE = compiler.KERNEL.parent

_STYLES = ("base", "controls", "board", "themes", "layout", "coach", "sheets")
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
    # Each part lies in a folder named by its content, so a load never mixes two releases.
    parts = {
        "app": _app(compiled["app.zip"]),
        "pyodide": runtime.pyodide(compiled["python_stdlib.zip"]),
        "pyscript": runtime.pyscript(),
        "engine": _engine(),
        "parts": {name: compiled[name] for name in ("coach.zip", "reader.zip")}
        | {f"{code}.mo": catalogues.compiled(code) for code in catalogues.FILES},
    }
    folders = {part: f"{part}-{_digest(files)}" for part, files in parts.items()}
    hashed = {f"{folders[part]}/{n}": data for part in parts for n, data in parts[part].items()}
    plain = {
        "index.html": _index(folders, hashed, parts["parts"]).encode(),
        "manifest.webmanifest": (WEB / "manifest.webmanifest").read_bytes(),
        "licences.txt": licences().encode("utf-8-sig"),
        **{f"icons/{icon.name}": icon.read_bytes() for icon in (WEB / "icons").iterdir()},
    }
    release = {
        "name": _digest(hashed | plain),
        "app": folders["app"],
        "files": {name: _integrity(content) for name, content in hashed.items()}
        | {name.replace("index.html", "./"): "" for name in plain},
    }
    worker = (WEB / "sw.js").read_text("utf-8").replace("$release", json.dumps(release, indent=1))
    return hashed | plain | {"sw.js": worker.encode(), ".nojekyll": b""}


def _app(python: bytes) -> Files:
    return {
        "app.zip": python,
        "main.py": (WEB / "main.py").read_bytes(),
        "style.css": b"".join((WEB / f"css/{name}.css").read_bytes() for name in _STYLES),
        "js/drawn.js": welcome.drawn(),
        "js/morphdom.js": (MODULES / "morphdom/dist/morphdom-esm.js").read_bytes(),
        **{f"js/{script.name}": script.read_bytes() for script in (WEB / "js").iterdir()},
    }


def _engine() -> Files:
    return {
        "kernel.wasm": compiler.wasm().read_bytes(),
        "worker.js": (WEB / "worker.js").read_bytes(),
        **{net.name: net.read_bytes() for net in (ENGINE / "weights").glob("*.bin")},
    }


def _index(folders: dict[str, str], hashed: Files, parts: Files) -> str:
    no_plugins = {"plugins": [f"!{plugin}" for plugin in _PLUGINS]}
    config = no_plugins | {
        "interpreter": f"./{folders['pyodide']}/pyodide.mjs",
        "files": {f"./{folders['app']}/app.zip": "./app.zip"},
        "packages_cache": "never",
    }
    later = ("engine", "parts", f"{folders['app']}/style", f"{folders['app']}/js/boot")
    preload = {name: len(content) for name, content in hashed.items() if not name.startswith(later)}
    page = Template((WEB / "index.html").read_text("utf-8"))
    return page.substitute(
        folders | splash.texts(),
        policy=_POLICY,
        definitions=art.definitions(),
        sizes=json.dumps({name: len(content) for name, content in parts.items()}),
        config=json.dumps(config),
        no_plugins=json.dumps(no_plugins),
        preload=json.dumps(preload),
    )


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:10]


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


if __name__ == "__main__":
    build_site(Path(sys.argv[1]))
    # Where a wheel has it, so that `bgcore hint` works in a checkout too.
    shutil.copyfile(compiler.wasm(), ENGINE / "kernel.wasm")
