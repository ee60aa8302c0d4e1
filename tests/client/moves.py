"""Rows to fill a board with, since the page asks before it plays one twice."""


def misses(count, pegs=4):
    """Different rows, none of which is a code that the tests use."""
    return [f"{'1' * (pegs - 2)}{1 + n // 6}{1 + n % 6}" for n in range(count)]


def guess_again(player, row):
    made = player.turns.count()
    player.submit(row)
    player.press("Play it anyway")
    player.turns.nth(made).wait_for()
