import click

from ....engine import Model, Rules, Turn
from ....engine.rules.actions import INSURE, offers_insurance
from ....reports.layout import counted
from ....solver.advice import Advice
from ....solver.questions import insurance_turn, read_question
from ....solver.solver import solver_for
from ....strategy.chart import total_name
from ...shared.options import json_option, model_option, rules_options
from ...shared.output import print_json, warn


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--up", required=True, metavar="CARD", help="The dealer's up card.")
@click.option(
    "--seen",
    multiple=True,
    metavar="CARDS",
    help="Other cards gone from a fresh shoe. May be repeated.",
)
@rules_options
@model_option
@json_option
def hint(
    cards: tuple[str, ...],
    up: str,
    seen: tuple[str, ...],
    rules: Rules,
    model: Model,
    as_json: bool,
) -> None:
    """Name the best play for a hand, and what each choice is worth.

    Write cards as AS, 10h or K, apart by spaces or commas. A bare 10 is any ten-value. Suits
    matter only to suited bonuses.

    \b
    Examples:
      upcard hint "10 6" --up 10
      upcard hint "10 6" --up 10 --seen "5 5 4 K"
      upcard hint "6S 8S" --up 6H --variant spanish
    """
    turn, gone = read_question(rules, " ".join(cards), up, " ".join(seen))
    if gone and rules.decks == "infinite":
        warn("An infinite deck never changes, so --seen makes no difference.")
    solver = solver_for(rules, model)
    advice = solver.price(turn, gone or None)
    insurance = None
    # The moment for insurance has passed once the hand has drawn.
    if offers_insurance(rules, turn.dealer) and len(turn.cards) == 2:
        insurance = solver.price(insurance_turn(turn.cards, turn.up), gone or None)

    if as_json:
        document = {"best": advice.best, "evs": advice.evs, "model": model}
        print_json(document | ({"insurance": insurance} if insurance else {}))
        return
    click.echo(f"{advice.best.capitalize()}.\n")
    click.echo(f"{_describe(turn, len(gone))} ({rules.name}, {model} model). EV in bets:")
    _show_evs(advice)
    if insurance:
        verdict = "take it" if insurance.best is INSURE else "decline it"
        click.echo(f"\nInsurance is worth {insurance.evs[INSURE]:+.6f}: {verdict}.")


def _describe(turn: Turn, seen: int) -> str:
    hand = f"{total_name(turn.holding).capitalize()} against {turn.up}"
    return f"{hand}, with {counted(seen, 'more card')} gone" if seen else hand


def _show_evs(advice: Advice) -> None:
    for action, ev in advice.evs.items():
        click.echo(f"  {action:<10} {ev:+.6f}")
