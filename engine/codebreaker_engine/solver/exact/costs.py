"""What a strategy costs on a set of candidates. Nothing here needs numba.

A cost is one number: the guesses summed over the codes, plus `LOST` for each code that the guess
limit leaves uncracked. So the lower of two costs cracks more codes, or as many in fewer guesses.
As in grading, an uncracked code counts one guess more than were left. With one guess left, three
candidates cost 1 + 2 + 2 + 2 * LOST.
"""

# This exceeds any total of guesses, because there are under 2**20 codes and no tree that is
# searched is 2**7 guesses deep.
LOST = 1 << 28
# This exceeds any cost.
NO_LIMIT = 1 << 52
# This stands for no guess limit. Counting down from it never comes near a real limit.
NO_GUESS_LIMIT = 1 << 20


def split_cost(cost: int) -> tuple[int, int]:
    """Split a cost into the number of uncracked codes and the total of guesses."""
    return divmod(cost, LOST)


def ideal_cost(size: int, branching: int, guesses_left: int) -> int:
    """The cost of a set if each guess were a candidate that left `branching` other parts.

    Such a tree cracks 1 code with its first guess, `branching` with its second, and so on, and no
    tree does better. It is the true cost of up to two codes, and of any set on the last guess.
    """
    cost, cracked = 0, 1
    while size > 0:
        cost += size
        if guesses_left == 0:
            return cost + size * LOST
        size -= cracked
        cracked *= branching
        guesses_left -= 1
    return cost
