"""The bot interface, the built-in bots, and the child processes that run bots."""
