"""The ways to sit at a server's table."""
