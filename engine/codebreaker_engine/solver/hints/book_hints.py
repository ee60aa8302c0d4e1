"""The `best` strategy on an opening book, which needs no search and so no compiler."""

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting import packed
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.rules.position import Position
from codebreaker_engine.solver.books.opening_books import Entry, worst_of
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, ideal_cost
from codebreaker_engine.solver.hints.choice import Choice
from codebreaker_engine.trees.tree import Tree

# This is the cost of playing the rest of a book against one code.
_STEPS_FOR_A_CODE = 10_000


def book_choice(
    position: Position, entry: Entry, fitting: Candidates, guesses_left: int, budget: Budget
) -> Choice | None:
    """The book's guess, if the rest of the book suits the guesses left."""
    book, tree = entry
    enough = book.worst - len(position.turns)
    if book.is_limited:
        # A book for a tight limit serves only that limit. It is not used for the last two guesses,
        # where a hint needs no search and breaks ties differently.
        suits, enough = enough == guesses_left > 2, NO_GUESS_LIMIT
    else:
        enough = enough if enough <= guesses_left else worst_of(tree)
        suits = enough <= guesses_left
    if not suits:
        return None
    if not book.proves(len(fitting)):
        return Choice(tree.guess, None, enough)
    budget.spend_up_to(_STEPS_FOR_A_CODE * len(fitting))
    codes = packed.pack_candidates(position.setup, fitting)
    return Choice(tree.guess, _cost_of(packed.packing_for(position.setup), tree, codes), enough)


def _cost_of(packing: packed.Packing, tree: Tree, codes: packed.PackedCodes) -> int:
    if not tree.next:
        return ideal_cost(len(codes), 1, 1)
    parts = packing.split(codes, tree.guess)
    below = (_cost_of(packing, tree.next[clue], part) for clue, part in parts if clue in tree.next)
    return len(codes) + sum(below)
