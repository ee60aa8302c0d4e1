"""`codebreaker arena`."""

import typer

app = typer.Typer(help="Hold a competition between bots.", no_args_is_help=True)
