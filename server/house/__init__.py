"""Accounts, the lobby, and the answer to each request."""
