"""`upcard odds`: what each bet gives back."""

import click

from ..engine.rules import Rules, built_in_variants
from ..solver.solver import Model, solver_for
from .options import format_option, json_option, load_rules, model_option, variant_options
from .output import console, print_json


@click.command()
@variant_options
@model_option
@click.option("--all", "every", is_flag=True, help="The fairness page: every built-in variant.")
@format_option("table", "html")
@json_option
def odds(
    variant: str, settings: tuple[str, ...], model: Model, every: bool, form: str, as_json: bool
) -> None:
    """Show the return of a variant and its side bets.

    With --set, it also shows what the change of rules is worth. With --all, --set changes every
    variant, and a rule file given as --variant joins the list.

    \b
    Examples:
      upcard odds --variant spanish
      upcard odds --set blackjack_pays=6:5
      upcard odds --all --format html > fairness.html
    """
    from ..reports.odds import odds_document, odds_of
    from ..reports.odds_text import fairness_text, odds_text

    names = dict.fromkeys([*built_in_variants(), variant] if every else [variant])
    listed = list(dict.fromkeys(load_rules(name, settings) for name in names))
    if form == "html" and not as_json:
        from ..reports.pages import fairness_page

        click.echo(fairness_page(listed, model=model))
    elif every:
        solved = [odds_of(each, model) for each in listed]
        if as_json:
            print_json([odds_document(each) for each in solved])
        else:
            console().print(fairness_text(solved))
    else:
        found = odds_of(listed[0], model)
        built_ev = solver_for(Rules.load(variant), model).expected_return() if settings else None
        if as_json:
            change = {} if built_ev is None else {"change": found.ev - built_ev}
            print_json(odds_document(found) | change)
        else:
            console().print(odds_text(found, built_ev))
