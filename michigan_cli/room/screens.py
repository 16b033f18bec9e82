"""Drawing the screens. Every name passes through Jinja's escaping, so it stays text."""

import json
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from michigan_cli.game import cards
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import LEFTWARD_NAME, counted, signed
from michigan_cli.night.hints import Review
from michigan_cli.room.snapshot import Snapshot
from michigan_cli.room.wording import Wording, short, spoken_pot
from michigan_cli.wording.money import due_amount


def _tap(do: str, **fields: object) -> str:
    """What a button sends, for `taps` to read."""
    return json.dumps({"do": do, **fields}, separators=(",", ":"))


def _set_apart(value: object) -> object:
    """Each right-to-left name in a sentence, by marks that also hold where a <bdi> cannot stand."""
    is_text = type(value) is str and not value.isascii()
    return LEFTWARD_NAME.sub("\u2068\\1\u2069", str(value)) if is_text and " " in str(value) else value


@cache
def _templates() -> dict[str, Template]:
    """All compiled at once, so that the first tap of each kind is as quick as the rest."""
    environment = Environment(
        loader=PackageLoader("michigan_cli.room"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_set_apart,
    )
    environment.filters.update(
        signed=signed, counted=counted, spoken=spoken_pot, amount=due_amount, short=short
    )
    environment.globals.update(cards=cards, tap=_tap, MAX_CHIPS=MAX_CHIPS)
    return {name: environment.get_template(name) for name in environment.list_templates()}


class Screens:
    def __init__(self, url: str) -> None:
        self._url, self._templates = url, _templates()

    def page(self, board: bool) -> str:
        return self._draw("page.html", board=board)

    def notice(self, text: str) -> str:
        return self._draw("notice.html", text=text)

    def review(self, review: Review, names: Mapping[PlayerId, str], viewer: PlayerId | None) -> str:
        return self._draw("review.html", review=review, names=names, me=viewer)

    def table(self, snapshot: Snapshot | None, viewer: PlayerId | None, board: bool) -> str:
        if snapshot is None:
            return self._draw("trouble.html")
        public, own = snapshot.public, snapshot.own[viewer]
        return self._draw(
            "board.html" if board else "join.html" if viewer is None else "phone.html",
            public=public,
            names=public.names,
            may=public.choices,
            view=own.view,
            question=own.view.phase,
            me=viewer,
            mine=own.speaks_for,
            last_tap=own.last_tap,
            words=Wording(own.view, public, board),
        )

    def _draw(self, template: str, **values: object) -> str:
        return self._templates[template].render(values, url=self._url)
