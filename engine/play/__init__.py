"""The order of play: a shoe, a round and a table."""
