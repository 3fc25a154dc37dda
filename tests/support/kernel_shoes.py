"""The engine's own shoe, given the simulator's random numbers."""

import numpy as np

from upcard.engine.play.shoe import shuffled_shoe
from upcard.lab.simulator.kernels.shoe import PICKS, random_word


def kernel_shoe(rules, seed, number):
    key = np.uint64(random_word(np.uint64(seed), number))

    def picks():
        size, fraction = shoe.size, 0
        while True:
            place = shoe.dealt
            if (place if place < size else place - size) % PICKS == 0:
                fraction = int(random_word(key, place)) >> 9
            bound = len(rules.deck) if rules.decks == "infinite" else shoe.size - place
            picked, fraction = divmod(fraction * bound, 2**55)
            yield picked

    shoe = shuffled_shoe(rules, picks())
    return shoe
