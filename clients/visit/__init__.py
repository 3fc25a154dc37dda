"""What the terminal clients have in common."""
