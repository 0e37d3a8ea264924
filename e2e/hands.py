"""Plays on the board with finger and mouse."""

from itertools import cycle, islice
from random import Random

from bgcore.formats import format_play, parse_position
from bgcore.rules import BAR, OFF, Choose, Match, Move, Phase, Roll, Turn, plays
from bgcore.rules.position import pips


def brisk_play(game):
    """No hits and the rear first, so that games are short."""

    def merit(play):
        side = play.position.mover
        rear = sum(count * place**2 for place, count in enumerate(side))
        return -play.position.opponent[BAR], side[OFF], -rear, -pips(side)

    return max(plays(game.position, game.dice), key=merit)


def brisk_match(settings):
    """One game of such plays."""
    chance, match = Random(1), Match(settings).next_game()
    while (game := match.game).result is None:
        action = Roll((chance.randint(1, 6), chance.randint(1, 6)))
        if game.phase is Phase.MOVE:
            action = Move.of(brisk_play(game).steps if plays(game.position, game.dice) else ())
        match = match.apply(Choose(6) if game.phase is Phase.CHOOSE else action)
    return match


def play_by_hand(board):
    game = board.game
    ways = islice(cycle(["touch", "drag", "click"]), pips(game.position.mover) % 3, None)
    turn = Turn.begin(game.position, game.dice)
    for step in brisk_play(game).steps:
        way, tapped = next(ways), next(turn.continuations(step.source))
        if way == "drag" or tapped.steps[-1] != step:
            board.drag(board.area(step.source), board.area(step.target))
            turn = turn.routes(step.source)[step.target]
        else:
            board.tap(board.area(step.source), touch=way == "touch")
            turn = tapped
    if not turn.position.finished:
        board.tap("dice")


def throw(board, first, second):
    board.press(f"Die {first}", f"Die {second}")
    board.rest()


def finish_game(board):
    """With the page's own dice. Nobody doubles."""
    before = None
    while board.rest() or (phase := board.phase) != "over":
        moment = board.position, board.status.inner_text()
        assert moment != before, "it is stuck"
        before = moment
        if phase == "roll":
            board.tap("dice", touch=True)
        elif phase == "choose":
            board.page.locator(".pad button").last.click()
        else:
            play_by_hand(board)
            assert board.status.get_attribute("data-tone") == "plain", (
                before,
                board.status.inner_text(),
            )


def type_a_match(board):
    """Against the computer, doubling whenever that is offered."""
    answers = {"roll": "double", "cube": "take", "resign": "accept", "choose": "choose 6"}
    command = None
    while True:
        phase, position = board.answer(command)
        if phase != "over":
            command = answers.get(phase) or format_play(brisk_play(parse_position(position)).steps)
        elif "wins the match" in board.status.inner_text():
            return
        else:
            command = "next"
