"""A client's link to a server."""
