"""Write the static site, ready for any host."""

import argparse
import shutil
from pathlib import Path

from bgcore.cli import relays
from bgcore.errors import BackgammonError

_PACKAGE = Path(__file__).resolve().parents[2]


def built_site() -> Path:
    """A wheel holds the site; a checkout builds it into dist/."""
    for folder in (_PACKAGE / "site", _PACKAGE.parent / "dist"):
        if (folder / "index.html").is_file():
            return folder
    raise BackgammonError("no-site", "The site is not built yet. Run: python3 build.py")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="other files in it are kept")
    relays.add_option(parser)


def run(arguments: argparse.Namespace) -> int:
    source = built_site()
    changed = relays.files_for(source, relays.chosen(arguments))
    if arguments.folder.resolve() != source:
        shutil.copytree(source, arguments.folder, dirs_exist_ok=True)
    for name, content in changed.items():
        (arguments.folder / name).write_bytes(content)
    print(f"Wrote the site to {arguments.folder}")
    return 0
