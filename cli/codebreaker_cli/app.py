"""The `codebreaker` command. Each subcommand imports what it needs when it runs."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from codebreaker_cli import arena, grade, hint, puzzle, serve, solve
from codebreaker_engine import CodeBreakerError

app = typer.Typer(
    help="Mastermind: serve the game, solve it, and hold competitions between bots.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        import importlib.metadata

        print(f"codebreaker {importlib.metadata.version('code-breaker')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    # numpy starts a thread on each core for linear algebra, which we never use, and that is a tenth
    # of a hint's time. The arena is left alone, since its bots would inherit the setting.
    if context.invoked_subcommand != "arena":
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


app.command()(serve.serve)
app.command()(hint.hint)
app.command()(puzzle.puzzle)
app.command()(solve.solve)
app.command()(grade.grade)
app.add_typer(arena.app, name="arena")


def main() -> None:
    # Looking for garbage among the imports, as they load and again at exit, is a fifth of a
    # short command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name="codebreaker")
    except CodeBreakerError as fault:
        print(f"Error: {fault.detail}", file=sys.stderr)
        sys.exit(2)
