"""Each drill asks a question, marks an answer and remembers the mark."""
