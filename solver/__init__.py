"""EVs and returns, from a variant's rules alone."""
