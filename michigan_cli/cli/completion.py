"""What may be typed next at the table prompt. In a shell, Typer finds the commands and options itself."""

from collections.abc import Sequence

from michigan_cli.cli.choices import choices
from michigan_cli.cli.session import Commands
from michigan_cli.night.night import Night

PAIRS = ("settle", "count", "adjust", "end", "set", "stake", "bet")  # commands whose words are LEFT=RIGHT


def completions(
    commands: Commands, words: Sequence[str], start: str, night: Night | None = None
) -> list[str]:
    """`words` are the whole words before the one begun, the command first."""
    name = words[0].lower() if words else "help"
    if name == "help" and not words[1:]:
        return [command for command in commands if command.startswith(start.lower())]
    if name not in commands:
        return []
    options = commands[name]
    if start.startswith("-"):
        spelled = [*(f"--{option.name}" for option in options), "--help"]
        return [option for option in spelled if option.startswith(start.lower())]
    valued = {
        way: f"--{each.name}" for each in options if each.value for way in (f"--{each.name}", each.short)
    }
    kept, rest = [name], iter(words[1:])
    for word in rest:
        if word and (option := valued.get(word.lower())):
            if (value := next(rest, None)) is None:
                kept.append(option)
            elif option == "--night":
                kept[1:1] = [option, value]
        elif not word.startswith("--"):
            kept.append(word)
    return choices(kept, start, night)
