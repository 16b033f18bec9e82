"""The floor: a one-command Typer program that imports TinyDB and prints one Rich table."""

import tinydb
import typer
from rich.console import Console
from rich.table import Table

# With its completion options Typer starts more slowly, which would flatter every ratio.
app = typer.Typer(add_completion=False)


@app.command()
def show():
    table = Table("library", "version")
    table.add_row("tinydb", tinydb.__version__)
    Console().print(table)


if __name__ == "__main__":
    app()
