"""Serve the game and open it in a browser."""

import argparse
import contextlib
import socket
import threading
import webbrowser
from collections.abc import Sequence
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from bgcore.cli import relays
from bgcore.cli.commands.site import built_site
from bgcore.cli.listening import listening

PORT = 8624
"""Fixed, since a browser keeps saved matches by address."""


class Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, which often has these wrong.
    extensions_map = {  # noqa: RUF012 (the base class declares it so)
        ".html": "text/html; charset=utf-8",
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".json": "application/json",
        ".webmanifest": "application/manifest+json",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
    }

    def send_head(self) -> BytesIO | BinaryIO | None:
        folder, path = Path(self.directory), Path(self.translate_path(self.path))
        name = relays.PAGE if path == folder else path.name if path.parent == folder else ""
        named = self.server.relays if isinstance(self.server, Server) else ()
        if not named or name not in relays.FILES:
            return super().send_head()
        content = relays.files_for(folder, named)[name]
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(name))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return BytesIO(content)

    def end_headers(self) -> None:
        # Files from a wheel all bear one date, so a browser could not tell releases apart by it.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path, host: str, port: int, relays: Sequence[str] = ()) -> None:
        self.relays = relays
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), partial(Handler, directory=str(folder)))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=PORT, help="default: %(default)s")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    relays.add_option(parser)


def run(arguments: argparse.Namespace) -> int:
    host, named = arguments.host, relays.chosen(arguments)
    with listening(host, arguments.port, "cannot-serve"):
        server = Server(built_site(), host, arguments.port, named)
    shown = "127.0.0.1" if host in ("", "0.0.0.0") else f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{server.server_port}/"
    print(f"Backgammon is at {address} (Ctrl+C stops it)", flush=True)
    if not arguments.no_browser:
        # A text browser would block until it is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
    return 0
