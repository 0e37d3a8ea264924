"""Names Nostr relays in a built site. The page reads them from its content security policy."""

import argparse
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from bgcore.errors import BackgammonError, excerpt

PAGE, WORKER = FILES = ("index.html", "sw.js")
# No more than a policy can name, which leaves out queries and IPv6 addresses.
_ADDRESS = re.compile(r"(?ai)wss?://[a-z0-9-]+(\.[a-z0-9-]+)*(:(?P<port>[0-9]{1,5}))?(/[\w.~/-]*)?")
_POLICY = re.compile(r'(?<="Content-Security-Policy" content=")([^"]*?)(; connect-src [^"]*)?(?=")')
_RELEASE = re.compile(r'("name": ?"[0-9a-f]+)(-[0-9a-f]+)?(?=")')


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--relay",
        action="append",
        default=[],
        metavar="URL",
        help="a Nostr relay for live play with a distant friend; may be given several times",
    )


def chosen(arguments: argparse.Namespace) -> list[str]:
    """One value may hold several or none, as a workflow's variable does."""
    addresses = " ".join(arguments.relay).replace(",", " ").split()
    for address in addresses:
        found = _ADDRESS.fullmatch(address)
        if not found or not 0 < int(found["port"] or 1) < 2**16:
            raise BackgammonError(
                "bad-relay",
                "“{address}” is not a relay's address. Write it like wss://relay.example.org, "
                "with a port or a path if need be.",
                address=excerpt(address, 80),
            )
    return list(dict.fromkeys(addresses))


def files_for(site: Path, relays: Sequence[str]) -> dict[str, bytes]:
    """The files that differ by relay, for these relays in place of any that the site names."""
    sources = " ".join(relays)
    allowed = f"; connect-src 'self' {sources}" if relays else ""
    # The release's name must change too, or visitors would keep their cached page.
    suffix = f"-{sha256(sources.encode()).hexdigest()[:8]}" if relays else ""
    return {
        PAGE: _extended(site / PAGE, _POLICY, allowed),
        WORKER: _extended(site / WORKER, _RELEASE, suffix),
    }


def _extended(file: Path, place: re.Pattern[str], ending: str) -> bytes:
    text, found = place.subn(lambda old: old[1] + ending, file.read_bytes().decode(), count=1)
    if not found:
        raise BackgammonError(
            "other-site", "{file} is not as the build writes it. Run: python3 build.py", file=file
        )
    return text.encode()
