"""Steps in a CPU second, against Gymnasium's own Blackjack-v1. Resets are in the time.

Both come from `gymnasium.make`, with its usual wrappers, and both hit to 17.
"""

import statistics
import time

import gymnasium

OURS = "upcard.envs:upcard/Blackjack-v0"
STEPS, REPEATS = 2000, 45


def speed(env, total_of):
    seen, _ = env.reset(seed=1)
    start = time.process_time()
    for _ in range(STEPS):
        seen, _, over, _, _ = env.step(int(total_of(seen) < 17))
        if over:
            seen, _ = env.reset()
    return STEPS / (time.process_time() - start)


def main():
    ours = {
        "classic": gymnasium.make(OURS),
        "classic, with hints": gymnasium.make(OURS, hints=True),
        "an infinite deck": gymnasium.make(OURS, variant="simple"),
        "switch": gymnasium.make(OURS, variant="switch"),
    }
    runs = [(gymnasium.make("Blackjack-v1"), lambda seen: seen[0])]
    runs += ((env, lambda seen: seen["hand"][0]) for env in ours.values())
    # The runs alternate, so that a slow moment of the machine falls on all of them alike.
    _warming, *repeats = ([speed(*run) for run in runs] for _ in range(1 + REPEATS))
    for place, name in enumerate(("Blackjack-v1", *ours)):
        rate = statistics.median(each[place] for each in repeats)
        ratio = statistics.median(each[place] / each[0] for each in repeats)
        print(f"{name:22}{rate:8,.0f} steps per CPU second ({ratio:.2f} of Blackjack-v1)")


if __name__ == "__main__":
    main()
