"""The bot interface, the built-in bots, headless tables and the compiled simulator."""
