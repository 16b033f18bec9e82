"""The commands as Typer sees them. A body is imported only when it runs, so that start-up stays quick."""
