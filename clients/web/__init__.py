"""The browser client, served from `static/`."""
