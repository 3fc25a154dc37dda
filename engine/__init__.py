"""The game itself, with no socket, clock, database or global randomness."""
