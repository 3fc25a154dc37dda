"""The exact model's inner loops."""
