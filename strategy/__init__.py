"""Ways to play that people can learn: charts, counts and indices."""
