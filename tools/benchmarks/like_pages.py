"""A server that caches and compresses as GitHub Pages does, and counts what it sends."""

import gzip
from functools import cache, partial
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from bgcore.cli.commands.serve import Handler
from tools.browser import Site

_COMPRESSED = (".html", ".css", ".js", ".mjs", ".json", ".webmanifest", ".svg", ".txt", ".wasm")
"""Pages goes by the type, and leaves a zip or an unknown one as it is."""


@cache
def as_sent(file: Path) -> bytes:
    content = file.read_bytes()
    return gzip.compress(content, 6) if file.suffix in _COMPRESSED else content


class _LikePages(Handler):
    def send_head(self) -> BytesIO | BinaryIO | None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            return super().send_head()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(as_sent(file))))
        if file.suffix in _COMPRESSED:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return BytesIO(as_sent(file))

    def send_header(self, keyword: str, value: str) -> None:
        super().send_header(keyword, "max-age=600" if keyword == "Cache-Control" else value)


def like_pages(root: Path, name: str) -> Site:
    """The folder `name` in `root`, under its sub-path and on an origin of its own."""
    site = Site(root, f"{name}/")
    site.server.RequestHandlerClass = partial(_LikePages, directory=str(root))
    return site
