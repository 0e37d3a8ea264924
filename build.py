#!/usr/bin/env python3
"""Builds, serves and tests the game. It needs only Python 3.11 and sets up the rest in .venv.

python3 build.py                builds the site into dist/
python3 build.py serve [...]    builds it and opens the game; takes the flags of `bgcore serve`
python3 build.py test [--full]  lint, types, unit and browser tests; takes the flags of pytest
python3 build.py train [...]    trains a net by self-play; --help lists its flags
python3 build.py bench NAME     runs a benchmark from tools/benchmarks
python3 build.py translate      brings bgcore/locale/*.po in line with the source
python3 build.py pin            moves constraints.txt to the newest releases
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this file is the first that an old Python meets)
    sys.exit("This needs Python 3.11 or later.")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def run(program: str, *arguments: str, stdin: str | None = None) -> None:
    subprocess.run([SCRIPTS / program, *arguments], cwd=ROOT, check=True, input=stdin, text=True)


def requirements(*groups: str) -> list[str]:
    listed = [name for group in groups for name in PROJECT["dependency-groups"][group]]
    return [*PROJECT["build-system"]["requires"], *PROJECT["project"]["dependencies"], *listed]


def set_up(*groups: str) -> None:
    """Installs the project and these dependency groups, unless .venv has them already."""
    if shutil.which("pip", path=SCRIPTS) is None:
        print("Setting up .venv", flush=True)
        venv.create(VENV, with_pip=True)
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(pins).hexdigest()
    stamps = [VENV / f"{group}.installed" for group in ("site", *groups)]
    if all(stamp.exists() and stamp.read_text() == digest for stamp in stamps):
        return
    print("Installing the tools", flush=True)
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run("python", *install, "--constraint", "constraints.txt", *requirements("site", *groups))
    run("python", *install, "--no-build-isolation", "--no-deps", "--editable", ".")
    for stamp in stamps:
        stamp.write_text(digest)


def build() -> None:
    run("python", "-m", "tools.site.build", "dist")
    print("Built the site in dist/", flush=True)


def check_python() -> None:
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    run("lint-imports", "--no-logo")


def test(flags: list[str]) -> None:
    with ThreadPoolExecutor() as beside:
        checking = beside.submit(check_python)
        run("python", "-m", "tools.site.scripts")
        build()
        checking.result()
    if not any(map(shutil.which, ("chromium", "chromium-browser"))):
        run("playwright", "install", "chromium")
    # The browser tests often wait, so three workers pay even on two cores.
    run("pytest", "--numprocesses=3", "--dist=worksteal", *flags)


def pin() -> None:
    wanted = "\n".join(requirements(*PROJECT["dependency-groups"]))
    options = ("--universal", "--python-version=3.11", "--no-header", "--no-annotate", "--upgrade")
    run("uv", "pip", "compile", "-", *options, "--output-file=constraints.txt", stdin=wanted)


def main(words: list[str]) -> None:
    match words:
        case []:
            set_up()
            build()
        case ["serve", *flags]:
            set_up()
            build()
            run("bgcore", "serve", *flags)
        case ["test", *flags]:
            set_up("test", *(["full"] if "--full" in flags else []))
            test(flags)
        case ["train", *flags]:
            set_up("train")
            run("python", "-m", "tools.training", *flags)
        case ["bench", name, *flags]:
            set_up("test")
            build()
            # As pip does. Where Python may not write bytecode, every start would compile anew.
            run("python", "-m", "compileall", "-q", "bgcore")
            run("python", "-m", f"tools.benchmarks.{name}", *flags)
        case ["translate"]:
            set_up()
            run("python", "-m", "tools.site.catalogues")
        case ["pin"]:
            set_up("test")
            pin()
        case ["-h" | "--help"]:
            print(__doc__)
        case _:
            sys.exit(f"build.py: cannot understand “{' '.join(words)}”\n\n{__doc__}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(f"build.py: {Path(error.cmd[0]).name} failed with status {error.returncode}")
    except KeyboardInterrupt:
        sys.exit(130)
