"""Which rules a question or a listing is about: a preset's, or a night's."""

from typing import TYPE_CHECKING, NamedTuple

from michigan_cli.cli.session import Session
from michigan_cli.game.rules import PRESETS, Rules, preset_called
from michigan_cli.game.text import fold
from michigan_cli.notation.read_setup import read_rules
from michigan_cli.store.saved_rules import saved_rules

if TYPE_CHECKING:
    from michigan_cli.night.views import SeatView


class InForce(NamedTuple):
    """The rules that are asked about: a preset's, or a night's."""

    rules: Rules
    name: str
    view: "SeatView | None" = None

    @property
    def title(self) -> str:
        return f"the rules of {self.name}" if self.view else f"the preset {self.name}"


def in_force_at(
    session: Session, preset: str | None = None, name: str | None = None, needed: bool = False
) -> InForce:
    """The rules of that preset or night.

    With no preset and no night they are michigan's, unless one or the other is `needed`.
    """
    if preset is not None:
        own = fold(preset) not in PRESETS and fold(preset) in saved_rules()
        rules = read_rules(preset, (), saved=saved_rules)
        return InForce(rules, fold(preset) if own else preset_called(preset) or preset)
    if night := session.night(name) if needed else session.night_if_any(name):
        view = night.view()
        return InForce(view.rules, view.night, view)
    return InForce(PRESETS["michigan"], "michigan")
