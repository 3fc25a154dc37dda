"""Times the solver, warm, in CPU time on one core.

    python benchmarks/solver.py [--peer COMMAND]

COMMAND is a shell command that has another analyser solve `classic`: six decks, resplits to four
hands under CDP1. Its runs alternate with ours, so that both meet the same load.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from statistics import median

from upcard import Rules, Solver
from upcard.engine.rules import built_in_variants
from upcard.solver.questions import turn_for
from upcard.solver.unseen import VALUES
from upcard.solver.warm_up import compile_kernels

RUNS = 15


def cpu(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def child_cpu(command, **options):
    def spent():
        return os.times().children_user + os.times().children_system

    start = spent()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)
    return spent() - start


def solve(rules, model="exact"):
    """A new solver has derived no table and solved no hand."""
    return Solver(rules, model).expected_return()


def show(work, seconds, note=""):
    scale, unit = (1e3, "ms") if seconds >= 1e-5 else (1e6, "µs")
    print(f"{work:<52}{seconds * scale:>9.3f} {unit}  {note}".rstrip())


def whole_game(peer):
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(cpu(solve, Rules.load("classic")))
        if peer:
            theirs.append(child_cpu(peer, shell=True))
    show("Every hand and the return, classic", median(ours), f"median of {RUNS}")
    if peer:
        show("The peer", median(theirs), f"ours takes {median(ours) / median(theirs):.2f} of it")


def every_variant():
    for model in ("exact", "infinite"):
        times = {
            name: median(cpu(solve, Rules.load(name), model) for _ in range(3))
            for name in built_in_variants()
        }
        slowest = max(times, key=times.get)
        show(f"The slowest variant's return, {model}", times[slowest], slowest)


def decisions(rules, rng, count):
    """Turns as a player meets them, each with the cards gone before it, up to the cut card."""
    solver = Solver(rules)
    while count > 0:
        shoe = rng.sample(rules.deck * rules.decks, rules.shoe_size)
        seen = shoe[: rng.randrange(int(rules.shoe_size * rules.penetration))]
        up, cards = shoe.pop(), [shoe.pop(), shoe.pop()]
        while (turn := turn_for(rules, cards, up)).actions:
            yield turn, seen
            count -= 1
            if solver.best(turn) != "hit":
                break
            cards.append(shoe.pop())


def single_decisions():
    rules = Rules.load("classic")
    solver, met = Solver(rules), list(decisions(rules, random.Random(1), 5000))
    solver.expected_return()
    times = [cpu(solver.price, turn, seen) for turn, seen in met]
    show("One decision on a shoe in play, median", median(times))
    show("One decision on a shoe in play, mean", sum(times) / len(times))

    rng, pairs = random.Random(2), {}
    for card in VALUES:
        for up in VALUES:
            turn = turn_for(rules, (card, card), up)
            shoes = (rng.sample(rules.deck * 4, 100) for _ in range(3))
            pairs[f"{card} {card} against {up}"] = median(cpu(solver.price, turn, s) for s in shoes)
    worst = max(pairs, key=pairs.get)
    show("One decision on a shoe in play, worst pair", pairs[worst], worst)

    def look_up():
        for turn, _ in met:
            solver.best(turn)

    show("One decision on a fresh shoe", median(cpu(look_up) for _ in range(RUNS)) / len(met))


def new_process():
    hint = [sys.executable, "-m", "upcard", "hint", "8 8", "--up", "10"]
    show("upcard hint, from start to exit", median(child_cpu(hint) for _ in range(3)))


def peak_memory():
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{'Peak memory over all of this':<52}{megabytes:>9.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", metavar="COMMAND", help="another analyser, solving classic")
    peer = parser.parse_args().peer
    compile_kernels()
    whole_game(peer)
    every_variant()
    single_decisions()
    new_process()
    peak_memory()
