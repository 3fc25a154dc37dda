"""The compiled simulator, for the bots whose strategy is a table."""
