"""`plot` paints a scene, `live_plot` keeps it up to date, and `canvas` adds the mouse."""
