from collections.abc import Sequence

import click

from ....engine import Card, Model, Rules, Turn
from ....engine.rules.actions import INSURE, SWITCH, offers_insurance
from ....refusal import Refusal
from ....reports.layout import counted
from ....reports.strategies import shoe_words
from ....solver.advice import Advice
from ....solver.questions import Past, insurance_turn, read_question
from ....strategy.indices.lines import AtCount, solver_at
from ....strategy.sheet import total_name
from ...shared.counts import true_count_options
from ...shared.options import json_option, model_option, rules_options, seen_option
from ...shared.output import print_json, warn


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option(
    "--up", required=True, metavar="CARD", help="The dealer's up card, or both if they are exposed."
)
@click.option("--other", default="", metavar="CARDS", help="In Switch, the other hand's two cards.")
@click.option("--split", is_flag=True, help="The hand is from a split of its first card.")
@click.option("--free", is_flag=True, help="A free split added the hand, on the house's chips.")
@click.option(
    "--doubled", count=True, help="The hand took its last card on a double. Repeat for a redouble."
)
@seen_option
@true_count_options
@rules_options
@model_option
@json_option
def hint(
    cards: tuple[str, ...],
    up: str,
    other: str,
    split: bool,
    free: bool,
    doubled: int,
    seen: tuple[str, ...],
    at: AtCount | None,
    rules: Rules,
    model: Model,
    as_json: bool,
) -> None:
    """Name the best play for a hand, and what each choice is worth.

    Write cards as AS, 10h or K, apart by spaces or commas. A bare 10 is any ten-value. Suits
    matter only to suited bonuses. Two cards with --other, each in the order dealt, ask whether to
    switch.

    \b
    Examples:
      upcard hint "10 6" --up 10
      upcard hint "10 6" --up 10 --seen "5 5 4 K"
      upcard hint "10 2" --up 3 --true-count 3
      upcard hint "6S 8S" --up 6H --variant spanish
      upcard hint "8 3" --up 10 --split
      upcard hint "6 5 2" --up K --doubled --variant spanish
      upcard hint "8 9" --up 10 --free --variant free-bet
      upcard hint "10 6" --other "5 K" --up 6 --variant switch
      upcard hint "10 9" --up "10 10" --variant double-exposure
    """
    past = Past(split, doubled, free)
    turn, gone = read_question(rules, " ".join(cards), up, " ".join(seen), other, past)
    if gone and rules.decks == "infinite":
        warn("An infinite deck never changes, so --seen makes no difference.")
    if gone and at:
        raise Refusal(
            "bad_options", "--seen and --true-count each describe the shoe. Give only one."
        )
    solver = solver_at(rules, model, at)
    advice = solver.price(turn, gone or None)
    insurance = None
    # The moment for insurance has passed once the hand has drawn.
    if offers_insurance(rules, turn.dealer) and len(turn.cards) == 2 and not any(past):
        insurance = solver.price(insurance_turn(turn.cards, turn.up, turn.other), gone or None)

    if as_json:
        document = {"best": advice.best, "evs": advice.evs, "model": model}
        print_json(document | ({"insurance": insurance} if insurance else {}))
        return
    click.echo(f"{advice.best.capitalize()}.\n")
    both = ", of both hands" * turn.switching
    asked = _describe(turn, len(gone)) + f", {shoe_words(at)}" * bool(at)
    click.echo(f"{asked} ({rules.name}, {model} model). EV in bets{both}:")
    _show_evs(advice, turn)
    if insurance:
        verdict = "take it" if insurance.best is INSURE else "decline it"
        click.echo(f"\nInsurance is worth {insurance.evs[INSURE]:+.6f}: {verdict}.")


def _describe(turn: Turn, seen: int) -> str:
    past = "free " if turn.free else "split " * (turn.hands > 1)
    hand = f"{past}{'doubled ' * (turn.bets > 1)}{total_name(turn.holding)}".capitalize()
    if turn.switching:
        hand = _both(turn.cards, turn.other)
    dealer = total_name(turn.dealer) if turn.exposed else turn.up
    gone = f", with {counted(seen, 'more card')} gone" if seen else ""
    return f"{hand} against {dealer}{gone}"


def _both(*hands: Sequence[Card]) -> str:
    return " and ".join(map(" ".join, hands))


def _show_evs(advice: Advice, turn: Turn) -> None:
    notes = dict.fromkeys(turn.free_actions, "  free")
    notes[SWITCH] = f"  makes {_both(*(hand.cards for hand in turn.if_switched))}"
    for action, ev in advice.evs.items():
        click.echo(f"  {action:<10} {ev:+.6f}{notes.get(action, '')}")
