"""Many fits, as one setting varies."""
