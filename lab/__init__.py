"""Scores bots, on headless tables or in the compiled simulator."""
