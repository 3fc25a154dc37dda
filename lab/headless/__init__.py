"""Bot-only tables on the real engine."""
