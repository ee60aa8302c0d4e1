"""The command line of a benchmark of the solver that has several parts."""

import argparse
from collections.abc import Callable

from codebreaker_engine.solver import warm_up

Part = Callable[[argparse.Namespace], None]


def run_parts(parser: argparse.ArgumentParser, *parts: Part) -> None:
    """Run the parts that the command names, or else all of them in order."""
    by_name = {part.__name__: part for part in parts}
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(by_name))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(by_name):
        parser.error(f"there is no part {min(unknown)}")
    warm_up()
    for name in arguments.parts or by_name:
        by_name[name](arguments)
