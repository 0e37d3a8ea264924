"""One player's side of a match with a distant friend, and what that player can do."""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from bgcore.errors import IllegalActionError
from bgcore.friend import dice
from bgcore.friend.letters import (
    LONGEST_NAME,
    LONGEST_REMARK,
    REMARKS,
    Letter,
    Log,
    Mark,
    Remark,
    Terms,
    address,
    tidy,
)
from bgcore.friend.replay import ROLL, Replay, replayed
from bgcore.language import _
from bgcore.rules import Match, Phase, Settings, Turn
from bgcore.rules.cube import against_offering
from bgcore.rules.match import Details

HOST, GUEST = 0, 1
_RELAYED = 1000
"""Actions in a letter by relay. From them a device with an old backup catches up."""


class Keys(NamedTuple):
    """Made for one match alone."""

    secret: str
    public: str


class Seat(NamedTuple):
    id: str
    terms: Terms
    player: int
    secret: str
    own: Log
    friend: Log | None
    """None until the invitation is answered."""
    replay: Replay
    acknowledged: int = 0
    """How many of our actions the friend is known to have."""
    disputed: str = ""
    """The last link that told another past. It is signed, and so is proof."""
    trusting: bool | None = None
    """Our links bring the friend's next roll, cube or not. None until the player has been asked."""

    @property
    def match(self) -> Match:
        names = [self.own.name, self.friend.name if self.friend else ""]
        first, second = names[::-1] if self.player else names
        match = self.replay.match
        if (
            self.over
            and len(match.games) > 1
            and match.games[-1].rolls == len(match.games[-1].entries)
        ):
            # The next game opens by itself, and nobody has played in it.
            match = replace(match, games=match.games[:-1])
        return replace(match, players=(first or match.players[0], second or match.players[1]))

    @property
    def over(self) -> bool:
        left = self.own.left or bool(self.friend and self.friend.left)
        return left or self.replay.match.winner is not None or self.replay.next_draw > dice.DRAWS

    @property
    def rolling(self) -> bool:
        """We have decided to roll, and wait for the friend's value."""
        return self.replay.used[self.player] < len(self.own.actions)

    @property
    def to_act(self) -> bool:
        if self.over or self.replay.between_games or self.rolling:
            return False
        return self.replay.match.game.decider == self.player

    @property
    def has_news(self) -> bool:
        """The friend cannot go on, or does not know the end, without a letter from us."""
        if self.friend and self.friend.left:
            return False
        if self.over:
            return self.own.left or self.acknowledged < len(self.own.actions)
        return not self.to_act

    @property
    def friend_may_double(self) -> bool:
        """With our value the friend could see its roll before it decides on the cube."""
        game = self.replay.match.game
        if self.over or self.replay.between_games or game.standing is not Phase.ROLL:
            return False
        return game.turn != self.player and bool(game.resignation or not against_offering(game))

    @property
    def friends_offer(self) -> str:
        """The friend's invitation to a rematch. Where both have made one, the host's stands."""
        stands = self.player == GUEST or not self.own.rematch
        return self.friend.rematch if self.friend and stands else ""

    @property
    def conversation(self) -> list[tuple[bool, str]]:
        """Both sides' remarks in order, each with whether it is our own."""
        said = [(order, self.player, text) for order, text in self.own.remarks]
        if self.friend:
            said += [(order, 1 - self.player, text) for order, text in self.friend.remarks]
        return [(player == self.player, text) for _order, player, text in sorted(said)]


def invite(keys: Keys, settings: Settings, name: str = "", date: str = "") -> Seat:
    terms = Terms(settings, date, _derived("channel", keys.secret))
    return seated(_derived("match", keys.secret)[:24], terms, HOST, keys, name)


def seated(id: str, terms: Terms, player: int, keys: Keys, name: str) -> Seat:
    own = Log(keys.public, dice.chain(keys.secret)[0], name=tidy(name, LONGEST_NAME))
    return Seat(id, terms, player, keys.secret, own, None, unplayed(terms))


def unplayed(terms: Terms) -> Replay:
    return Replay(Match(terms.settings, details=Details(date=terms.date)))


def act(seat: Seat, action: str) -> Seat:
    """Our decision, and what follows by itself. Raises a BackgammonError."""
    if not seat.to_act:
        raise IllegalActionError("not-your-turn", _("It is your friend's turn."))
    return settled(_adding(seat, action))


def rename(seat: Seat, name: str) -> Seat:
    name, own = tidy(name, LONGEST_NAME), seat.own
    if name == own.name:
        return seat
    return seat._replace(own=own._replace(name=name, renamed=own.renamed + 1))


def say(seat: Seat, text: str) -> Seat:
    if not (text := tidy(text, LONGEST_REMARK)):
        return seat
    heard = seat.own.remarks + (seat.friend.remarks if seat.friend else ())
    remark = Remark(max((each.order for each in heard), default=0) + 1, text)
    return seat._replace(own=seat.own._replace(remarks=(*seat.own.remarks, remark)[-REMARKS:]))


def leave(seat: Seat) -> Seat:
    return seat if seat.over else seat._replace(own=seat.own._replace(left=True))


def offer_rematch(seat: Seat, invitation: str) -> Seat:
    return seat._replace(own=seat.own._replace(rematch=invitation))


def write(seat: Seat, *, by_relay: bool = False) -> Letter:
    """A link has only what the friend may lack, and leaves remarks to the messenger."""
    own, friend = seat.own, seat.friend
    since, draw = seat.acknowledged, _given_away(seat, by_relay)
    if by_relay:
        since = min(since, max(len(own.actions) - _RELAYED, 0))
    else:
        own = own._replace(remarks=())
    return Letter(
        seat.id,
        address(friend.key) if friend else "",
        own._replace(value=dice.chain(seat.secret)[draw], draw=draw, actions=own.actions[since:]),
        Mark.of(own.actions[:since]),
        Mark.of(friend.actions if friend else ()),
        None if friend else seat.terms,
    )


def worth_relaying(seat: Seat, before: Seat) -> bool:
    """Relays allow few events, so an acknowledgement or a roll waits for the end of our turn."""
    if _beside_the_turn(seat) != _beside_the_turn(before):
        return True
    return not seat.to_act and _turn(seat) != _turn(before)


def _beside_the_turn(seat: Seat) -> tuple[object, ...]:
    """Both sides see each game's opening at once, and that the other knows of the end."""
    games = len(seat.replay.match.games)
    return seat.own._replace(actions=()), seat.friend is None, games, seat.over


def _turn(seat: Seat) -> tuple[int, int]:
    return len(seat.own.actions), _given_away(seat, by_relay=True)


def caught_up(seat: Seat) -> Seat:
    """With all in its logs replayed. Raises a BackgammonError."""
    if seat.friend is None:
        return seat
    logs = (seat.friend, seat.own) if seat.player else (seat.own, seat.friend)
    return seat._replace(replay=replayed(seat.replay, logs, seat.player, dice.chain(seat.secret)))


def settled(seat: Seat) -> Seat:
    """Rolls where there is no cube to turn, and passes where there is no play."""
    while seat.to_act:
        game = seat.replay.match.game
        if game.phase is Phase.ROLL and against_offering(game):
            seat = _adding(seat, ROLL)
        elif (
            game.phase is Phase.MOVE and game.dice and Turn.begin(game.position, game.dice).complete
        ):
            seat = _adding(seat, "move")
        else:
            break
    return seat


def _adding(seat: Seat, action: str) -> Seat:
    return caught_up(seat._replace(own=seat.own._replace(actions=(*seat.own.actions, action))))


def _given_away(seat: Seat, by_relay: bool) -> int:
    """The number of the newest value that the friend may know."""
    replay, game = seat.replay, seat.replay.match.game
    if seat.friend is None or (seat.over and not seat.rolling):
        return replay.drawn
    if replay.between_games or seat.rolling:
        return replay.next_draw
    if game.standing is Phase.ROLL and game.turn != seat.player:
        # The friend's `roll` brings its own value, and so counts as drawn.
        held_back = seat.friend_may_double and (by_relay or not seat.trusting)
        return replay.drawn if held_back else replay.next_draw
    return replay.drawn


def _derived(purpose: str, secret: str) -> str:
    return sha256(f"{purpose}:{secret}".encode()).hexdigest()
