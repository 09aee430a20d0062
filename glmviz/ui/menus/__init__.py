"""The commands of the menus that belong to no one panel."""
