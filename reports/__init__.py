"""Charts, the fairness page and the coach."""
