"""Checks reasons by the rules alone, without any of the analysis's own counting."""

from inspect import signature
from itertools import product

from bgcore.analysis.match_chances import chance_after
from bgcore.formats import format_play, parse_action
from bgcore.rules import BAR, HAND, OFF, Choose, Phase, apply, plays
from bgcore.rules.position import pips
from bgcore.rules.referee import act

ROLLS = [(high, low) for high, low in product(range(1, 7), repeat=2) if high >= low]


def of_36(counts):
    return sum(2 - (dice[0] == dice[1]) for dice in ROLLS if counts(dice))


def shots(position, highest=24, lowest=1):
    return threats(position.flipped(), range(BAR - highest, BAR - lowest + 1))


def shots_at(position, point):
    return shots(position, point, point)


def threats(position, targets):
    """The mover's rolls that can hit on these points."""

    def hit(play):
        return any(play.position.opponent[BAR - at] < position.opponent[BAR - at] for at in targets)

    def hits(dice):
        found = plays(position, dice)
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


def blockade(position):
    held = (at for at in range(3, 10) if position.mover[at] > 1)
    return sum(is_ahead_of_an_opponent(position, at) for at in held)


def lead(position):
    return pips(position.opponent) - pips(position.mover)


def board(side):
    return len([n for n in side[1:7] if n > 1])


def back(side):
    return sum(side[18:])


def last(side):
    return min(max(at for at, n in enumerate(side) if n), BAR)


def anchors(side):
    return [at for at in range(18, 25) if side[at] > 1]


def aimed(side, at):
    return sum(n == 1 or n > 2 for n in side[at + 1 : at + 7])


def of_plays(start, better, worse):
    """For each code, whether it holds with these values."""
    s, b, m, theirs = start.mover, better.mover, worse.mover, start.opponent

    def fewer(count):
        return lambda best, made: best == count(better) < made == count(worse)

    def more(count):
        return lambda best, made: best == count(better) > made == count(worse)

    def struck(position):
        return {BAR - at for at in range(1, BAR) if position.opponent[at] < theirs[at]}

    def hits(point):
        return point in struck(better) - struck(worse)

    def forgoes(point):
        return point in struck(worse) - struck(better)

    def makes(*points):
        return all(b[at] >= 2 > max(s[at], m[at]) for at in points)

    def keeps(point):
        return min(s[point], b[point]) >= 2 > m[point]

    def steps_up(point):
        return point >= 18 and b[point] > max(s[point], m[point])

    def costly(position):
        return shots(position, 17)

    def home_blots(position):
        return position.mover[1:7].count(1)

    def outside(position, cost):
        return sum(n * cost(min(at, BAR)) for at, n in enumerate(position.mover) if at > 6)

    def wall(row):
        return row == prime(start.flipped())

    def duplicates(die):
        hit = [at for at in range(die, 25) if b[at] == 1 and better.opponent[BAR - at + die]]
        return len(hit) > 1

    def ahead(pips):
        return pips == lead(better) > 1

    def behind(pips):
        return pips == -lead(better) > 1

    def waits():
        return better.contact and not back(better.opponent)

    def replies(rolls, *deeds):
        """Each of the opponent's rolls has a play that does all this, after the worse play."""
        answers = [plays(worse.flipped(), divmod(roll, 10)) for roll in rolls]
        return len(rolls) > 1 and all(
            any(all(does(play.position) for does in deeds) for play in each) for each in answers
        )

    def hits_on(point):
        return lambda after: after.opponent[point] < m[point]

    def holds(point):
        return lambda after: after.mover[BAR - point] > 1 > worse.opponent[BAR - point] - 1

    return {
        "enters": more(lambda each: s[BAR] + s[HAND] - each.mover[BAR] - each.mover[HAND]),
        "earns-hitting": lambda: better.mover_may_hit and not worse.mover_may_hit,
        "heads-home": lambda point: b[point] and not (any(b[:point]) or any(m[: point + 1])),
        "hits": lambda point: hits(point) and pips(better.opponent) - pips(theirs) == point,
        "hits-loose": lambda point: hits(point) and b[point] == 1,
        "hits-and-runs": lambda point: hits(point) and not b[point],
        "points-on": lambda point: hits(point) and b[point] > 1,
        "hits-several": more(lambda each: each.opponent[BAR] - theirs[BAR]),
        "hits-further": more(lambda each: pips(each.opponent) - pips(theirs)),
        "hits-instead": lambda point, other: hits(point) and forgoes(other),
        "other-hits": lambda point, board: forgoes(point) and board == sum(n > 1 for n in m[1:7]),
        "other-hits-loose": lambda point, theirs: (
            forgoes(point) and m[point] == 1 and theirs == board(start.opponent)
        ),
        "other-hits-more": lambda point, count: forgoes(point) and count == theirs[BAR],
        "hit-back": lambda point, made: (
            forgoes(point) and m[point] == 1 and made == shots_at(worse, point)
        ),
        "other-sends-back": forgoes,
        "reply-hits": lambda point, rolls: replies(rolls, hits_on(point)),
        "reply-points-on": lambda point, rolls: replies(rolls, hits_on(point), holds(point)),
        "reply-anchors": lambda point, rolls: point <= 7 and replies(rolls, holds(point)),
        "reply-makes": lambda point, rolls: replies(rolls, holds(point)),
        "reply-runs": lambda rolls: replies(
            rolls, lambda after: back(after.mover) < back(worse.opponent)
        ),
        "spreads-back": more(
            lambda each: sum(
                bool(each.mover[at]) and is_ahead_of_an_opponent(better, at) for at in range(18, 25)
            )
        ),
        "to-pass": lambda best, made, point: (
            theirs[BAR - point] > 1 and fewer(lambda each: sum(each.mover[point + 1 :]))(best, made)
        ),
        "thickens": lambda point: b[point] > s[point] >= m[point] and s[point] in (1, 2),
        "threatens": lambda best, made, at: more(lambda each: threats(each, at))(best, made),
        "opens": lambda point: min(s[point], m[point]) > 1 >= b[point],
        "gives-up": lambda point: min(s[point], m[point]) > 1 >= b[point],
        "worth-hit": forgoes,
        "makes": lambda point: makes(point),
        "covers": lambda point: makes(point) and s[point] == 1,
        "makes-two": lambda point, other: makes(point, other),
        "makes-instead": lambda point, other: (
            makes(point) and m[other] >= 2 > max(s[other], b[other])
        ),
        "keeps": keeps,
        "keeps-instead": lambda point, other: (
            keeps(point) and min(s[other], m[other]) > 1 >= b[other]
        ),
        "anchor-instead": lambda point, other: (
            point in set(anchors(b)) - set(anchors(m))
            and other in set(anchors(m)) - set(anchors(b))
        ),
        "anchors": lambda point, other: point != other and {point, other} <= set(anchors(b)),
        "closes-board": lambda: board(b) == 6 > board(m),
        "builds-prime": lambda best: (
            best
            == prime(better)
            > max(prime(worse), prime(start._replace(opponent=better.opponent)))
        ),
        "keeps-prime": lambda best: (
            best == prime(better) > prime(worse)
            and prime(start._replace(opponent=better.opponent)) >= best
        ),
        "buries": lambda point: point <= 3 and m[point] > max(s[point], b[point]),
        "unstacks": lambda point, best, made: s[point] > best == b[point] < m[point] == made,
        "avoids-stack": lambda point, made: made == m[point] > max(s[point], b[point]),
        "slots": lambda point: (s[point], b[point], m[point]) == (0, 1, 0),
        "keeps-slot": lambda point: (s[point], b[point], m[point]) == (1, 1, 0),
        "builders": lambda point, best, made: (
            b[point] < 2 and best == aimed(b, point) > aimed(m, point) == made
        ),
        "zone": more(lambda each: sum(each.mover[1:12])),
        "guards": more(lambda each: sum(map(bool, each.mover[11:25]))),
        "home-blots": fewer(home_blots),
        "keeps-spare": lambda point: min(s[point], b[point]) > 2 == m[point],
        "makes-anchor": lambda point: point >= 18 and makes(point),
        "keeps-anchor": lambda point: point >= 18 and keeps(point),
        "stays": lambda point: s[point] and b[point] > m[point],
        "pips-out": fewer(lambda each: sum((at - 17) * each.mover[at] for at in range(18, 26))),
        "stays-back": more(lambda each: back(each.mover)),
        "aims-at-blot": lambda point, at: (
            point == last(b) > last(m)
            and all(each < point and better.opponent[BAR - each] == 1 for each in at)
        ),
        "safeties": lambda point, other: point == last(b) < other and m[other] == 1,
        "runs": fewer(lambda each: back(each.mover)),
        "escapes": lambda: back(b) == 0 < back(m),
        "steps-up": steps_up,
        "splits": lambda point: steps_up(point) and anchors(s) and not anchors(b),
        "under-gun": lambda point, guns: (
            m[point] == 1 > b[point] and guns == aimed(worse.opponent, BAR - point)
        ),
        "shots": fewer(shots),
        "costly-shots": fewer(costly),
        "no-shots": lambda made: fewer(shots)(0, made),
        "no-costly-shots": lambda made: fewer(costly)(0, made),
        "worth-shots": more(shots),
        "worth-costly-shots": more(costly),
        "blots": fewer(blots),
        "exposes": lambda point, made: m[point] == 1 != b[point] and made == shots_at(worse, point),
        "advances": lambda point, other: point == last(b) < other == last(m),
        "to-clear": fewer(lambda each: sum(n > 1 for n in each.mover[7:25])),
        "duplicates": duplicates,
        "starts-clearing": lambda point: point == last(s) and m[point] > 1 >= b[point],
        "breaks-contact": lambda: worse.contact and not better.contact,
        "keeps-contact": lambda: better.contact and not worse.contact,
        "clears": lambda point: s[point] > 1 and m[point] and not any(b[point:]),
        "strips-rear": lambda point: point == last(b) and m[point] > b[point] == 2,
        "safer-next": fewer(blotting),
        "bears-off": more(lambda each: each.mover[OFF] - s[OFF]),
        "brings-home": more(lambda each: sum(s[7:]) - sum(each.mover[7:])),
        "leaves-far-home": fewer(lambda each: sum(each.mover[19:])),
        "crossovers": fewer(lambda each: outside(each, lambda at: len(range(at, 6, -6)))),
        "pips-home": fewer(lambda each: outside(each, lambda at: at - 6)),
        "pips": fewer(lambda each: pips(each.mover)),
        "fills": lambda point: b[point] > s[point] == m[point] == 0,
        "idea-two-on-bar": lambda: better.opponent[BAR] > 1,
        "idea-lone-checker": lambda: back(theirs) == 1,
        "idea-attack": lambda zone: zone == sum(b[1:12]) and board(b) > board(theirs),
        "idea-close-board": lambda: better.opponent[BAR] or board(b) == 6,
        "idea-second-checker": lambda: better.opponent[BAR],
        "idea-while-on-bar": lambda: better.opponent[BAR],
        "idea-spare-back": lambda: anchors(b),
        "idea-outboarded": lambda: board(theirs) > board(b),
        "idea-build-board": waits,
        "idea-save-board": waits,
        "idea-block-sixes": lambda at: b[at[0] + 6] > 1 and better.opponent[BAR - at[0]],
        "idea-two-anchors": lambda: len(anchors(b)) > 1 and lead(better) < -30,
        "idea-dead-board": lambda: sum(theirs[1:4]) >= 10,
        "idea-enough-hit": lambda: board(b) == 6 and theirs[BAR] > 1,
        "idea-deeper-anchor": lambda: lead(better) < 0,
        "idea-hold": behind,
        "idea-no-race": behind,
        "idea-race": ahead,
        "idea-run-ahead": ahead,
        "idea-no-need": lambda: lead(better) >= 20 and not back(s),
        "idea-no-split": lambda: anchors(s) and not anchors(m),
        "idea-deep-hit": lambda: any(forgoes(at) and m[at] == 1 for at in (1, 2, 3)),
        "idea-keep-closed": lambda: better.opponent[BAR] and b[OFF] > s[OFF],
        "idea-split-for-shot": waits,
        "idea-safe-ahead": ahead,
        "idea-escape": wall,
        "idea-edge": wall,
        "idea-their-board": lambda theirs: theirs == board(start.opponent),
        "idea-pay-now-blots": lambda: 1 in theirs[1:7],
        "bold-board": lambda mine, theirs: mine == board(b) > theirs == board(start.opponent),
        "bold-blots": lambda: 1 in better.opponent[1:7],
        "bold-anchor": lambda: anchors(b),
        "bold-behind": behind,
    }


def of_contrasts(start, better, worse):
    """For each principle, whether the better play follows it and the worse one less or not."""
    s, b, m = start.mover, better.mover, worse.mover

    def more(count):
        return lambda: count(better) > count(worse)

    def fewer(count):
        return lambda: count(better) < count(worse)

    def held(low, high):
        return lambda each: sum(n > 1 for n in each.mover[low : high + 1])

    def struck(each):
        return {at for at in range(1, BAR) if each.opponent[at] < start.opponent[at]}

    def hits_more():
        return bool(struck(better) - struck(worse)) and better.opponent[BAR] >= worse.opponent[BAR]

    def has_alone(points):
        return lambda: any(b[at] > 1 >= m[at] for at in points)

    def way_out(each):
        return sum(n * (at - 17) for at, n in enumerate(each.mover[: BAR + 1]) if at > 17)

    def somewhere(compare, cuts):
        return lambda: any(compare(cut) for cut in cuts)

    def safer():
        costly = shots(better, 17) < shots(worse, 17)
        return costly or shots(better) < shots(worse) or blots(better) < blots(worse)

    def top_anchor(each):
        return min(anchors(each.mover), default=BAR)

    stays = somewhere(lambda at: sum(b[at:]) > sum(m[at:]) or b[at] > m[at] == 0, range(2, BAR))
    leaves = somewhere(lambda at: sum(b[at:]) < sum(m[at:]), range(2, BAR + 1))
    higher = somewhere(lambda at: sum(b[1:at]) < sum(m[1:at]) or b[at] < m[at], (2, 3, 4))
    differs = [
        (hits_more, "hit take-shot right-hit front-checker lone-checker attack no-anchor"),
        (hits_more, "tempo break-prime hit-spare attack-from-prime"),
        (more(lambda each: each.opponent[BAR]), "two-on-bar"),
        (lambda: hits_more() or any(b[at] == 1 > m[at] for at in range(3, 8)), "fight"),
        (lambda: any(b[BAR - at] > 1 >= m[BAR - at] for at in struck(better)), "point-on"),
        (fewer(lambda each: each.opponent[BAR]), "no-hit hit-later outboarded deep-hit no-need"),
        (fewer(lambda each: each.opponent[BAR]), "enough-hit hit-risks-gammon"),
        (lambda: has_alone((4, 5, 6))() and struck(worse) - struck(better), "structure"),
        (more(held(1, 6)), "home-point keep-board"),
        (
            lambda: board(b) > board(m) and better.opponent[BAR] >= worse.opponent[BAR],
            "close-board",
        ),
        (more(held(1, 24)), "safe-point keep-point"),
        (more(held(7, 17)), "landing"),
        (more(held(12, BAR)), "link outfield"),
        (more(held(18, 24)), "second-anchor two-anchors"),
        (lambda: more(held(3, 11))() or more(prime)(), "keep-block blocking-point"),
        (more(prime), "prime"),
        (has_alone(range(2, 12)), "higher-point not-deep"),
        (has_alone(range(1, 8)), "save-board no-gaps keep-closed"),
        (has_alone(range(7, 13)), "block-sixes"),
        (lambda: top_anchor(better) < 22 <= top_anchor(worse), "advanced-anchor keep-anchor"),
        (lambda: anchors(b) and not anchors(m), "anchor no-split"),
        (lambda: top_anchor(better) < top_anchor(worse) < BAR, "higher-anchor"),
        (lambda: max(anchors(b)) > max(anchors(m)), "deeper-anchor"),
        (fewer(way_out), "while-on-bar spare-back extricate get-moving free-back last-checker"),
        (fewer(way_out), "run-ahead escape run-for-time round-to-contain"),
        (more(lambda each: sum(map(bool, each.mover[18:25]))), "split-for-shot small-split"),
        (lambda: any(b[at] and not m[at] for at in range(18, 23)), "split"),
        (lambda: any(m[at] == 1 != b[at] for at in range(18, 24)), "under-gun back-blot"),
        (more(lambda each: back(each.mover)), "together no-race"),
        (stays, "hold contact contact-back dead-board second-checker pay-later"),
        (lambda: leaves() or worse.contact > better.contact, "race"),
        (
            leaves,
            "bring-round clear-on-bar clear-rear rear-first prepare pay-now pay-now-blots edge",
        ),
        (safer, "safe safe-ahead their-board indirect least-shots duplication"),
        (fewer(blots), "tidy"),
        (higher, "purity keep-in-play spares-high"),
        (
            lambda: any(b[at] == 1 > m[at] for at in range(2, 12)),
            "slot slot-to-close extend-prime roll-prime",
        ),
        (lambda: any(b[at] < m[at] > 3 for at in range(4, BAR)), "unstack spread-spares"),
        (more(lambda each: each.mover[OFF] - s[OFF]), "checkers-off"),
        (fewer(blotting), "next-roll"),
    ]
    return {f"idea-{idea}": rule for rule, ideas in differs for idea in ideas.split()}


def of_chances(better, worse):
    """Those that quote the engine."""

    def quotes(figure):
        return lambda best, made: near(best, figure(better)) and near(made, figure(worse))

    def paid(each):
        return each[0] - each[3] + 5 * (each[1] - each[4]) + 15 * (each[2] - each[5])

    def alike():
        return abs(better.win - worse.win) < 0.021

    def pays():
        return better.win < worse.win

    wins = quotes(lambda each: sum(each[:3]))
    gained, given = quotes(lambda each: sum(each[1:3])), quotes(lambda each: sum(each[4:]))
    return {
        "wins": wins,
        "idea-save-gammon": pays,
        "idea-save-backgammon": pays,
        "idea-win-gammon": pays,
        "idea-save-gammon-free": alike,
        "idea-save-backgammon-free": alike,
        "idea-win-gammon-free": alike,
        "wins-gammons": gained,
        "loses-gammons": given,
        "wins-backgammons": quotes(lambda each: each[2]),
        "loses-backgammons": quotes(lambda each: each[5]),
        "chances": lambda best, made, won, lost, other_won, other_lost: (
            wins(best, made) and gained(won, other_won) and given(lost, other_lost)
        ),
        "checkers-paid": lambda best, made, mean, other: (
            wins(best, made) and quotes(paid)(mean, other)
        ),
    }


def gammon_worth(game, player, stake):
    won, gammon, lost = (
        chance_after(game, winner, points, player)
        for winner, points in ((player, stake), (player, 2 * stake), (1 - player, stake))
    )
    return (gammon - won) / (won - lost)


def of_cube(game, chances, right):
    """The doubler is the side on turn, and has these chances."""
    position = game.position
    doubler, taker = position.mover, position.opponent
    needs = [game.settings.length - game.score[each] for each in (game.turn, 1 - game.turn)]

    wins, stake = sum(chances[:3]), game.cube.value

    def take_point(has, needs):
        """The two figures must agree with the verdict."""
        passes = right == "pass" or (right == "double" and needs > has)
        return near(has, 1 - wins) and (near(has, needs) or (needs > has) == passes)

    def race(mine, theirs):
        return (mine, theirs) == (pips(doubler), pips(taker))

    def on_bar(side, other):
        return lambda count, board: (count, board) == (side[BAR], sum(n > 1 for n in other[1:7]))

    return {
        "race-level": lambda mine, theirs: race(mine, theirs) and abs(mine - theirs) < 2,
        "race-ahead": lambda mine, theirs, pips: race(mine, theirs) and pips == theirs - mine > 0,
        "race-behind": lambda mine, theirs, pips: race(mine, theirs) and pips == mine - theirs > 0,
        "race-share": lambda mine, theirs, share: (
            race(mine, theirs) and near(share, theirs / mine - 1)
        ),
        "race-narrow": lambda mine, theirs, pips: race(mine, theirs) and pips == theirs - mine > 0,
        "rolls-left": lambda mine, theirs: (mine, theirs) == (sum(doubler[1:]), sum(taker[1:])),
        "taker-open": lambda zone: zone == sum(doubler[1:12]) and not anchors(taker),
        "market": lambda win, share: near(win, wins) and 0 <= share <= 1,
        "market-gammons": lambda win, won, share: (
            near(win, wins) and near(won, sum(chances[1:3])) and 0 <= share <= 1
        ),
        "by-gammons": lambda: sum(chances[1:3]) > 0.2,
        "taker-back": lambda count: count == back(taker),
        "market-small": lambda win, share: near(win, wins) and 0 < share < 0.2,
        "cube-too-few": lambda win, needs: near(win, wins) and needs > win,
        "take-point": take_point,
        "take-point-gammons": take_point,
        "score-decides": lambda mine, theirs, verdict, for_money: (
            [mine, theirs] == needs and verdict != for_money
        ),
        "score-widens": lambda mine, theirs: [mine, theirs] == needs,
        "for-money": lambda mine, theirs: [mine, theirs] == needs,
        "score-gammons": lambda won, worth: (
            near(won, sum(chances[1:3]))
            and any(near(worth, gammon_worth(game, game.turn, each)) for each in (stake, 2 * stake))
        ),
        "score-their-gammons": lambda worth: near(
            worth, gammon_worth(game, 1 - game.turn, 2 * stake)
        ),
        "score-take-point": lambda needs: 0 <= needs < 1 and not near(needs, 0.25),
        "score-no-gammons": lambda: needs[0] <= 2 * stake,
        "score-dead-cube": lambda: needs[1] <= 2 * stake,
        "score-recube": lambda: needs[0] < min(needs[1], 4 * stake),
        "score-no-recube": lambda: needs[1] < min(needs[0], 4 * stake),
        "taker-on-bar": on_bar(taker, doubler),
        "doubler-on-bar": on_bar(doubler, taker),
        "threat-hits": lambda shots, doublers: shots == threats(position, doublers),
        "doubler-prime": lambda row: row == prime(position),
        "taker-prime": lambda row: row == prime(position.flipped()),
        "doubler-blockade": lambda count: count == blockade(position),
        "taker-blockade": lambda count: count == blockade(position.flipped()),
        "doubler-board": lambda mine, theirs: mine == board(doubler) > theirs == board(taker),
        "doubler-escaped": lambda: not back(doubler),
        "taker-no-anchor": lambda: not anchors(taker),
        "taker-buried": lambda count: count == taker[1] + taker[2],
        "taker-anchor": lambda anchor: anchor in anchors(taker),
        "doubler-back": lambda count: count == back(doubler),
        "doubler-to-clear": lambda count: count == sum(n > 1 for n in doubler[7:25]),
        "taker-board": lambda board: board == sum(n > 1 for n in taker[1:7]),
        "cube-wins": lambda win: near(win, sum(chances[:3])),
        "cube-gammons": lambda win, won: (
            near(win, sum(chances[:3])) and near(won, sum(chances[1:3]))
        ),
        "cube-underdog": lambda: sum(chances[:3]) < 0.5,
        "cube-after-crawford": lambda: needs[1] == 1,
        "cube-free": lambda: 0 < needs[1] <= game.cube.value,
        "cube-free-drop": lambda: needs[1] == 1 and needs[0] % 2 == 0,
        "cube-no-free-drop": lambda: needs[1] == 1 and needs[0] % 2 == 1,
        "cube-keep": lambda: game.cube.owner == game.turn,
        "cube-cash-jacoby": lambda: game.settings.jacoby and game.cube.owner is None,
    }


def near(one, other):
    return abs(one - other) < 1e-3


def board_after(game, text):
    entry = act(game, parse_action(text))
    return entry.after.position if entry.after.turn == game.turn else entry.after.position.flipped()


def _rolls_again(game, option):
    named = parse_action(option.action)
    assert isinstance(named, Choose)
    return any(len(play.steps) == 4 for play in plays(game.position, (named.die, named.die)))


def _rules(game, best, made, reasons):
    """What must be true, and what must tell the plays apart."""
    if not best.notation:
        chances = best.chances or made.chances
        chances = chances if game.decider == game.turn else chances.flipped()
        return of_cube(game, chances, best.action), {}
    rules = of_chances(best.chances, made.chances)
    needs = [game.settings.length - game.score[each] for each in (game.turn, 1 - game.turn)]
    mine, theirs = game.turn, 1 - game.turn
    rules |= {
        "play-for-money": lambda mine, theirs: [mine, theirs] == needs,
        "idea-gammon-go": lambda: gammon_worth(game, mine, game.cube.value) > 0.5,
        "idea-gammon-save": lambda: gammon_worth(game, theirs, game.cube.value) > 0.5,
        "idea-no-gammon-won": lambda: gammon_worth(game, mine, game.cube.value) < 0.5,
        "idea-no-gammon-lost": lambda: gammon_worth(game, theirs, game.cube.value) < 0.5,
    }
    if game.dice:
        boards = [board_after(game, each.action) for each in (best, made)]
        return rules | of_plays(game.position, *boards), of_contrasts(game.position, *boards)
    rules["extra-roll"] = lambda: _rolls_again(game, best) and not _rolls_again(game, made)
    if played := dict(reasons).get("played"):
        boards = [
            board_after(apply(game, parse_action(option.action)), f"move {played[key]}")
            for option, key in ((best, "better"), (made, "other"))
        ]
        rules |= of_plays(game.position, *boards) | {"played": lambda: True}
        return rules, of_contrasts(game.position, *boards)
    return rules, {}


def _plays_of(game, named):
    after = apply(game, parse_action(named.action))
    return [format_play(play.steps) for play in plays(after.position, after.dice)] or [""]


def false_reasons(game, best, made, reasons):
    """Those that are wrong, or that state something which this recount does not know."""
    if game.phase is Phase.CHOOSE and "played" not in dict(reasons):
        ways = [_plays_of(game, option) for option in (best, made)]
        # Where one double has no play, the other's is not named, and any may be meant.
        if [""] in ways:
            told = ([*reasons, ("played", {"better": b, "other": m})] for b, m in product(*ways))
            return min((false_reasons(game, best, made, each) for each in told), key=len)
    (rules, contrasts), false = _rules(game, best, made, reasons), []
    for code, values in reasons:
        if code in rules:
            wanted = signature(rules[code]).parameters
            holds = rules[code](**{name: values[name] for name in wanted})
        else:
            holds = code.startswith(("idea-", "cube-", "by-")) and not values
        false += [code] * (not holds or (code in contrasts and not contrasts[code]()))
    return false
