"""Stands in for web/js/friend. Its signatures are real, and its relay is a list."""

import json
import zlib
from base64 import urlsafe_b64encode
from hashlib import sha256
from itertools import count

from coincurve import PrivateKey, PublicKeyXOnly

from bgcore.formats.link_codec import json_bytes
from bgcore.friend import links
from bgcore.friend.letters import letter_document
from tests.ui.tasks import Reply

_SERIAL = count()


def signed(letter, secret):
    digest = bytes.fromhex(links.digest_to_sign(letter))
    return links.pack(letter, PrivateKey.from_hex(secret).sign_schnorr(digest, None).hex())


def signed_in_version_1(letter, secret):
    """As a released page writes a link, and the only way that it reads one."""
    signature = bytes.fromhex(links.unpack(signed(letter, secret)).signature)
    data = signature + zlib.compress(json_bytes(letter_document(letter)), 9)
    return f"1.{urlsafe_b64encode(data).decode().rstrip('=')}Z"


class FakeFriend:
    def __init__(self, relayed=False, name=None):
        self.relayed, self.wishes, self.on_board = relayed, {}, ""
        self._secrets = (f"{name or next(_SERIAL)} {n}" for n in count())

    def newKeys(self):  # noqa: N802 (these are JavaScript's names)
        key = PrivateKey(sha256(next(self._secrets).encode()).digest())
        return f"{key.secret.hex()} {key.public_key_xonly.format().hex()}"

    def sign(self, secret, digest):
        return PrivateKey.from_hex(secret).sign_schnorr(bytes.fromhex(digest), None).hex()

    def verify(self, key, digest, signature):
        return PublicKeyXOnly(bytes.fromhex(key)).verify(*map(bytes.fromhex, (signature, digest)))

    def hasRelays(self):  # noqa: N802
        return self.relayed

    def canShare(self):  # noqa: N802
        return False

    def relay(self, text):
        wish = json.loads(text)
        if wish["needed"]:
            self.wishes[wish["match"]] = wish

    def unfollow(self, identity):
        self.wishes.pop(identity, None)

    def attend(self, identity):
        self.on_board = identity

    def code(self, text):
        return Reply(lambda: "10 01")
