"""The coach's and the lab's results, for a terminal."""
