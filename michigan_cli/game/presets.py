"""The built-in sets of house rules. Each is one common version of its game."""

from collections.abc import Mapping

from michigan_cli.game.rules import Rules, read_setting
from michigan_cli.game.text import choose

_BOXED = "dealer-ante=1 widow-dealt=last first-lead=poker lead=lowest restart=change-colour"
_SETTINGS = {
    "michigan": "",
    "newmarket": "widow=dead widow-dealt=last restart=any-suit",
    "british": "pots=ah,kc,qd,js,kitty ante=0 dealer-ante=0 kitty-ante=1 free-stake=1 per-card=0 "
    "widow-dealt=last first-lead=diamonds restart=change-colour",
    "tripoley": f"pots=ah,kh,qh,jh,10h,kh+qh,8-9-10,poker,kitty won-by=holding {_BOXED}",
    "michigan-rummy": "pots=ah,qh,10h,js,kc,kh+qh,7-8-9,poker,kitty widow-dealt=last poker=after",
    "rummoli": f"pots=as,kh,qc,jd,10s,ad+kd,7-8-9,poker,kitty pass-fine=1 {_BOXED}",
}
PRESETS = {name: Rules().changed(map(read_setting, text.split())) for name, text in _SETTINGS.items()}


def read_preset(text: str, saved: Mapping[str, Rules] | None = None) -> Rules:
    """`saved` has a family's own presets, by folded name."""
    known = {**PRESETS, **(saved or {})}
    return known[choose(text, known, "a preset")]


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)
