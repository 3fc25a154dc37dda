"""The `upcard` command: a module for each name in `main.COMMANDS`, and what they share.

`options`, `output` and `interrupts` serve them all. `records` and `reviewed` serve those that read
stored rounds, `lab` and `score_text` those that score bots, and `at_table` and `own_server` those
that take a seat.
"""
