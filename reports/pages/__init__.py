"""The HTML pages of charts and returns."""
