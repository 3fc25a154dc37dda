"""Sockets, accounts, the lobby and timers around the engine's tables."""
