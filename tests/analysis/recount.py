"""Checks a reason's text by the rules alone, without any of the coach's own counting."""

import re
from itertools import product

from bgcore.formats import parse_action
from bgcore.rules import BAR, HAND, OFF, Choose, apply, plays
from bgcore.rules.position import pips
from bgcore.rules.referee import act

ROLLS = [(high, low) for high, low in product(range(1, 7), repeat=2) if high >= low]


def of_36(counts):
    return sum(2 - (dice[0] == dice[1]) for dice in ROLLS if counts(dice))


def shots(position, highest=24):
    def hit(play):
        return play.position.opponent[1 : highest + 1] != position.mover[1 : highest + 1]

    def hits(dice):
        found = plays(position.flipped(), dice)
        if any(map(hit, found)):
            return True
        if not (position.variant.has_acey_deucey and dice == (2, 1)):
            return False
        whole = (play for play in found if len(play.steps) == 2)
        named = product(whole, range(1, 7))
        return any(hit(on) for play, die in named for on in plays(play.position, (die, die)))

    return of_36(hits)


def is_ahead_of_an_opponent(position, point):
    return any(position.opponent[BAR - point + 1 :])


def blots(position):
    return sum(
        position.mover[at] == 1 and is_ahead_of_an_opponent(position, at) for at in range(1, BAR)
    )


def blotting(position):
    def forced(dice):
        results = [play.position for play in plays(position, dice)] or [position]
        return min(map(blots, results)) > 0

    return of_36(forced)


def prime(position):
    row = "".join(
        "x" if position.mover[at] > 1 and is_ahead_of_an_opponent(position, at) else " "
        for at in range(1, BAR)
    )
    return max(map(len, row.split()), default=0)


def lead(position):
    return pips(position.opponent) - pips(position.mover)


def rules(start, best, made):
    """For each kind of sentence, whether it holds with these numbers."""
    s, b, m = start.mover, best.mover, made.mover

    def fewer(count):
        return lambda ours, theirs: ours == count(best) < theirs == count(made)

    def more(count):
        return lambda ours, theirs: ours == count(best) > theirs == count(made)

    def hits(position):
        return position.opponent[BAR] - start.opponent[BAR]

    def set_back(position):
        return pips(position.opponent) - pips(start.opponent)

    def hits_on(at):
        return start.opponent[BAR - at] > best.opponent[BAR - at] and hits(best) == 1 > hits(made)

    def makes(*points):
        return all(b[at] >= 2 > max(s[at], m[at]) for at in points)

    def keeps(at):
        return min(s[at], b[at]) >= 2 > m[at]

    def back(position):
        return sum(position.mover[18:])

    def moves_up(at):
        return at >= 18 and b[at] == 1 and not any(s[18 : at + 1] + m[18 : at + 1])

    def aimed_at(at):
        return lambda each: sum(n == 1 or n > 2 for n in each.mover[at + 1 : at + 7])

    def outside(position):
        return sum(n * (min(at, 25) - 6) for at, n in enumerate(position.mover) if at > 6)

    return {
        "leaves # shots? instead of #": fewer(shots),
        "leaves # shots? instead of #, blots in your opponent's home aside": fewer(
            lambda each: shots(each, 18)
        ),
        "That is worth leaving # shots instead of #": more(shots),
        "leaves # blots? instead of #": fewer(blots),
        "is safer next turn: # of your rolls leave a blot, not #": fewer(blotting),
        "hits # checkers": lambda n: n == hits(best) > hits(made),
        "hits on your #-point": hits_on,
        "hits on your #-point, so your opponent must enter first": lambda at: (
            hits_on(at) and best.flipped().must_enter and not made.flipped().must_enter
        ),
        "hits on the #-point and sets your opponent back # pips": lambda at, n: (
            hits_on(at) and n == set_back(best)
        ),
        "sets your opponent back # pips instead of #": more(set_back),
        "makes your #-point": makes,
        "makes your #-point and your #-point": makes,
        "keeps your #-point": keeps,
        "clears your #-point": lambda at: s[at] > 1 and m[at] > 0 and not any(b[at:]),
        "starts your #-point": lambda at: (s[at], b[at], m[at]) == (0, 1, 0),
        "fills your empty #-point": lambda at: b[at] > s[at] == m[at] == 0,
        "makes an anchor on the #-point": lambda at: at >= 18 and makes(at),
        "keeps your anchor on the #-point": lambda at: at >= 18 and keeps(at),
        "builds a prime of # points in a row": lambda n: (
            n == prime(best) > max(prime(start), prime(made))
        ),
        "keeps a prime of # points in a row": lambda n: (
            prime(start) >= n == prime(best) > prime(made)
        ),
        "leaves your home board closed": lambda: min(b[1:7]) >= 2 > min(m[1:7]),
        "buries fewer checkers: # on your two lowest points instead of #": fewer(
            lambda each: each.mover[1] + each.mover[2]
        ),
        "unstacks your #-point, to # checkers instead of #": lambda at, ours, theirs: (
            s[at] > ours == b[at] < m[at] == theirs
        ),
        "aims # builders at your #-point instead of #": lambda ours, at, theirs: (
            b[at] < 2 and more(aimed_at(at))(ours, theirs)
        ),
        "runs a back checker, leaving # behind instead of #": fewer(back),
        "runs a back checker while you lead the race by # pips": lambda n: (
            back(best) < min(back(start), back(made)) and n == lead(best)
        ),
        "stays back while you trail in the race by # pips": lambda n: (
            back(best) > back(made) and n == -lead(best)
        ),
        "moves a back checker up to the #-point": moves_up,
        "splits your back checkers, to the #-point": lambda at: (
            moves_up(at) and back(start) in s[18:BAR]
        ),
        "breaks contact while you lead the race by # pips": lambda n: (
            made.contact and not best.contact and n == lead(best)
        ),
        "keeps contact while you trail in the race by # pips": lambda n: (
            best.contact and not made.contact and n == -lead(best)
        ),
        "bears off # checkers? instead of #": more(lambda each: each.mover[OFF] - s[OFF]),
        "brings # checkers? home instead of #": more(lambda each: sum(s[7:]) - sum(each.mover[7:])),
        "cuts the pips needed to get home to # instead of #": fewer(outside),
        "cuts your pip count to # instead of #": fewer(lambda each: pips(each.mover)),
        "enters # checkers? instead of #": more(
            lambda each: s[BAR] + s[HAND] - each.mover[BAR] - each.mover[HAND]
        ),
        "brings a checker home and earns the right to hit": lambda: (
            best.mover_may_hit and not made.mover_may_hit
        ),
        "heads for home and the right to hit, reaching the #-point": lambda at: (
            b[at] > 0 and not (any(b[:at]) or any(m[: at + 1]) or best.mover_may_hit)
        ),
    }


def quotes(best, made):
    """For each sentence that quotes the engine, the numbers that it must round."""

    def both(figure):
        return [100 * figure(each) for each in (best, made) if each]

    wins = both(lambda each: sum(each[:3]))
    won, lost = both(lambda each: sum(each[1:3])), both(lambda each: sum(each[4:]))
    checkers = both(lambda c: (c[0] - c[3] + 5 * (c[1] - c[4]) + 15 * (c[2] - c[5])) / 100)
    return {
        "wins #% of games instead of #%": wins,
        "wins #% of games instead of #%, with gammons #% for and #% against instead of #% and #%": [
            *wins,
            *(won[0], lost[0], won[-1], lost[-1]),
        ],
        "wins #% of games instead of #%, and averages # checkers instead of #": wins + checkers,
        "wins a gammon in #% of games instead of #%": won,
        "loses a gammon in #% of games instead of #%": lost,
        "wins a backgammon in #% of games instead of #%": both(lambda each: each[2]),
        "loses a backgammon in #% of games instead of #%": both(lambda each: each[5]),
        "You win #% of games from here": wins[:1],
        "You win #% of games from here, with gammons #% for and #% against": [
            *(wins[0], won[0], lost[0])
        ],
    }


def numbers_in(pattern, sentence):
    found = re.fullmatch(pattern.replace("#", r"([-+]?[0-9.]+|no)"), sentence)
    return found and [text.replace("no", "0") for text in found.groups()]


def board_after(game, text):
    entry = act(game, parse_action(text))
    return entry.after.position if entry.after.turn == game.turn else entry.after.position.flipped()


def rounds(text, value):
    return abs(float(text) - value) <= 0.5001 * 10 ** -len(text.partition(".")[2])


def _board_holds(game, best, made, sentence, played):
    """A named double's best play is the engine's choice, so any play of the other may be meant."""
    if played is None:
        boards = [(board_after(game, best.action), board_after(game, made.action))]
    else:
        ours = board_after(apply(game, parse_action(best.action)), f"move {played}")
        die = parse_action(made.action).die
        others = [play.position for play in plays(game.position, (die, die))] or [game.position]
        boards = [(ours, other) for other in others]
    for pattern in rules(game.position, *boards[0]):
        if (found := numbers_in(pattern, sentence)) is not None:
            return any(rules(game.position, *each)[pattern](*map(int, found)) for each in boards)
    return False


def false_sentences(game, judgement):
    """Those that are wrong, or that this recount cannot read."""
    best, made = judgement.advice.options[0], judgement.advice.options[judgement.made]
    chances = best.chances or made.chances, made.chances
    quoted = quotes(*chances)
    mine, theirs = (pips(game.side(side)) for side in (game.decider, 1 - game.decider))
    wins = 100 * sum(chances[0][:3])
    quoted["With # pips to go against #, you win #% of games"] = [mine, theirs, wins]
    subject = re.match(rf"{re.escape(best.label)}(?:, played (.*?),)? |", judgement.reason)
    played = (subject[1] or "") if judgement.advice.kind == "choose" else None
    false = []
    for text in judgement.reason[subject.end() :].removesuffix(".").split(". "):
        sentence = text.removeprefix("It ")
        read = [(numbers_in(pattern, sentence), values) for pattern, values in quoted.items()]
        if figures := [zip(found, values, strict=True) for found, values in read if found]:
            holds = all(rounds(*pair) for pair in figures[0])
        elif judgement.advice.cube or sentence.startswith("For money"):
            holds = not re.search("[0-9]", sentence)
        elif (
            sentence == f"can be played in full and keeps the extra roll, which {made.label} loses"
        ):
            holds = [_rolls_again(game, each) for each in (best, made)] == [True, False]
        else:
            holds = _board_holds(game, best, made, sentence, played)
        false += [sentence] * (not holds)
    return false


def _rolls_again(game, option):
    named = parse_action(option.action)
    assert isinstance(named, Choose)
    return any(len(play.steps) == 4 for play in plays(game.position, (named.die, named.die)))
