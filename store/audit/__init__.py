"""Checks a whole database."""
