"""Learning rules, run a step at a time."""
