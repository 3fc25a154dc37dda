"""Self-contained pages: one style element, and no script, so a strict CSP can allow them."""

from collections.abc import Iterator, Sequence

import jinja2
from msgspec.structs import replace

from ...engine import Model, Rules
from ...files.settings import format_ratio
from ...protocol import ChartPart
from ...strategy.charts.letters import ACTIONS
from ...strategy.counts import Counting
from ...strategy.indices.departures import Departure
from ...strategy.indices.lines import AtCount
from .. import indices, odds
from ..charts.chart import charts
from ..groups import grouped
from ..rules_text import summary
from ..strategies import count_title, how_to_count, shoe_words

_ROWS_ON_A_CARD = 19

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__.rpartition(".")[0]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def chart_page(
    rules: Rules,
    model: Model,
    others: Sequence[Rules] = (),
    root: str = "",
    at: AtCount | None = None,
) -> str:
    """`others` are variants to link to, on a page that the server serves under `root`."""
    both = charts(rules, model, at)
    return _render(
        "chart.html",
        served=bool(others),
        others=grouped(others),
        root=root,
        rules=rules,
        model=model,
        shoe=shoe_words(at),
        summary=summary(rules),
        chart=both.totals,
        hands=[card for part in both.hands for card in _cut_to_cards(part)],
        actions=ACTIONS,
    )


def _cut_to_cards(part: ChartPart) -> Iterator[ChartPart]:
    for start in range(0, len(part.rows), _ROWS_ON_A_CARD):
        yield replace(part, rows=part.rows[start : start + _ROWS_ON_A_CARD])


def indices_page(rules: Rules, counting: Counting, found: Sequence[Departure]) -> str:
    rows = [indices.words_of(each.index) for each in found]
    return _render(
        "indices.html",
        served=False,
        rules=rules,
        count=count_title(counting.count),
        cards=[rows[at : at + _ROWS_ON_A_CARD] for at in range(0, len(rows), _ROWS_ON_A_CARD)],
        notes=how_to_count(counting),
        summary=summary(rules),
    )


def fairness_page(
    all_rules: Sequence[Rules], served: bool = False, model: Model = "exact", root: str = ""
) -> str:
    return _render(
        "fairness.html",
        served=served,
        root=root,
        model=model,
        groups={
            group: [odds.odds_of(rules, model) for rules in members]
            for group, members in grouped(all_rules).items()
        },
        words=odds,
        summary=summary,
        ratio=format_ratio,
    )


def _render(template: str, **values: object) -> str:
    """In ASCII, so that a page survives any shell's redirection."""
    page = _PAGES.get_template(template).render(values)
    return page.encode("ascii", "xmlcharrefreplace").decode()
