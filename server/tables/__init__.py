"""A live table. It knows its viewers and its bank, and nothing of sessions or accounts."""
