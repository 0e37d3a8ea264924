"""Play for GNU Backgammon, or for any program that speaks its external player protocol."""

import argparse
import socket
from contextlib import suppress
from dataclasses import replace
from socketserver import StreamRequestHandler, ThreadingTCPServer

from bgcore.api.engine import Engine
from bgcore.cli import external, kernel
from bgcore.cli.listening import listening
from bgcore.errors import BackgammonError
from bgcore.rules import Beaver, Game, Phase, apply


class Bot:
    """Answers the lines of one connection. The line does not say which money rules hold."""

    def __init__(self, engine: Engine, jacoby: bool = False, beavers: bool = True) -> None:
        self._engine, self._jacoby, self._beavers = engine, jacoby, beavers
        self._beavered: Game | None = None

    def answer(self, line: str) -> str:
        game = external.parse_question(line)
        is_raccoon = self._is_raccoon(game)
        rules = replace(
            game.settings,
            jacoby=game.settings.jacoby or self._jacoby,
            beavers=game.settings.beavers and self._beavers and not is_raccoon,
        )
        game = replace(game, settings=rules, phase=Phase.DOUBLED if is_raccoon else game.phase)
        action = self._engine.choose(game)
        self._beavered = apply(game, action) if isinstance(action, Beaver) else None
        return external.format_answer(action)

    def _is_raccoon(self, game: Game) -> bool:
        """Its line is that of a beaver, but it is the other side that has to answer."""
        last = self._beavered
        return (
            last is not None
            and (game.phase, game.position) == (last.phase, last.position)
            and game.cube.value == 2 * last.cube.value
        )


class Handler(StreamRequestHandler):
    server: "Server"

    def handle(self) -> None:
        bot = Bot(self.server.engine, self.server.jacoby, self.server.beavers)
        with suppress(ConnectionError):
            while True:
                try:
                    line = external.read_line(self.rfile)
                    if line is None:
                        return
                    self._send(bot.answer(line))
                except BackgammonError as error:
                    self._send(f"{external.ERROR}{error}")
                    if error.code == "long-line":
                        external.skip_line(self.rfile)

    def _send(self, line: str) -> None:
        self.wfile.write(f"{line}\n".encode())


class Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True

    def __init__(
        self, host: str, port: int, engine: Engine, jacoby: bool = False, beavers: bool = True
    ) -> None:
        self.engine, self.jacoby, self.beavers = engine, jacoby, beavers
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), Handler)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, required=True, help="0 takes any that is free")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    kernel.add_level(parser)
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="varies an easy level's choice; default: 0"
    )
    parser.add_argument("--jacoby", action="store_true", help="money games have the Jacoby rule")
    parser.add_argument("--no-beavers", action="store_true", help="money games have no beavers")


def run(arguments: argparse.Namespace) -> int:
    host, engine = arguments.host, kernel.engine_for(arguments)
    with listening(host, arguments.port, "cannot-listen"):
        server = Server(host, arguments.port, engine, arguments.jacoby, not arguments.no_beavers)
    address, port = server.socket.getsockname()[:2]
    print(f"The level {engine.level} plays at {address}:{port} (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
    return 0
