"""The exact model. Importing any of its modules imports numba."""
