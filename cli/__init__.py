"""The `upcard` command: one small module for each subcommand."""
