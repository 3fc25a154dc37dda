"""The database schema, as numbered migrations."""
