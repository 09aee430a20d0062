"""How the weights get there: the learning rules, a step at a time."""
