"""The objective J, and the rules that descend it."""
