"""Watching a rule learn: the player, the transport bar, and the rule with this step's numbers."""
