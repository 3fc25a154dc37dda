"""Reading what people type, and where a user's files are."""
