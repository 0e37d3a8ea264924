"""A Nostr relay on the loopback address that has a public relay's rules, and a clock to set."""

import json
import math
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

LETTER, SIGN_IN = 30078, 22242


class StrictRelay:
    per_minute = math.inf
    sign_in = ""
    """What needs NIP 42: "REQ" or "EVENT"."""
    members_only = False
    notice = ""
    """If there is one, the relay says nothing else."""

    def __init__(self):
        self.now, self.offered, self.times, self.stored = 1_800_000_000, [], [], {}
        self._topics, self._known, self._lock = {}, set(), threading.Lock()
        self._server = serve(self._serve, "127.0.0.1", 0, compression=None, ping_interval=None)
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()

    def _serve(self, client):
        if self.sign_in:
            _say(client, "AUTH", str(client.id))
        with suppress(ConnectionClosed):
            for text in client:
                with self._lock:
                    self._answer(client, *json.loads(text))

    def _answer(self, client, kind, first=None, wanted=None):
        is_stranger = kind == self.sign_in and client not in self._known
        refusal = "auth-required: sign in first" if is_stranger else ""
        if kind == "ECHO":
            # No part of Nostr. It tells a test that all before it has been answered.
            _say(client, "ECHO")
        elif self.notice:
            _say(client, "NOTICE", self.notice)
        elif kind == "AUTH":
            refusal = self._sign_in(client, first)
            _say(client, "OK", first["id"], not refusal, refusal)
        elif kind == "EVENT":
            self.offered.append(first)
            refusal = refusal or self.take(first)
            _say(client, "OK", first["id"], not refusal, refusal)
        elif kind == "CLOSE":
            self._topics.pop((client, first), None)
        elif refusal:
            _say(client, "CLOSED", first, refusal)
        else:
            self._subscribe(client, first, *wanted["#d"])

    def _sign_in(self, client, event):
        tags = {"relay": self.url, "challenge": str(client.id)}
        if (event["kind"], dict(event["tags"])) != (SIGN_IN, tags):
            return "invalid: that is not the challenge"
        if self.members_only:
            return "restricted: <b>members</b> only"
        self._known.add(client)
        return ""

    def _subscribe(self, client, name, topic):
        self._topics[client, name] = topic
        for (_author, about), event in self.stored.items():
            if about == topic:
                _say(client, "EVENT", name, event)
        _say(client, "EOSE", name)

    def take(self, event):
        """Gives its refusal. The limits on time are strfry's, and all clients share one rate."""
        age, topic = self.now - event["created_at"], dict(event["tags"])["d"]
        if age < -900:
            return "invalid: created_at too late"
        if age > 60 and event["kind"] != LETTER:
            return "invalid: ephemeral event expired"
        if sum(time > self.now - 60 for time in self.times) >= self.per_minute:
            return "rate-limited: slow down"
        self.times.append(self.now)
        if event["kind"] == LETTER:
            last = self.stored.get((event["pubkey"], topic))
            if last and last["created_at"] >= event["created_at"]:
                return "replaced: have newer event"
            self.stored[event["pubkey"], topic] = event
        for (client, name), about in self._topics.items():
            if about == topic:
                _say(client, "EVENT", name, event)
        return ""


def _say(client, *message):
    with suppress(ConnectionClosed):
        client.send(json.dumps(message))
