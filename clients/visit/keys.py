"""The letter for each action, in both terminal clients. Q is kept for quitting."""

from ...engine import Action

ACTION_KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.TRIPLE: "t",
    Action.QUADRUPLE: "u",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
    Action.REDRAW: "w",
    Action.RESCUE: "e",
    Action.INSURE: "i",
    Action.DECLINE: "n",
}
