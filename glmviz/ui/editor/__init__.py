"""The lesson editor: a mode of the main window, in which the stage shows the selected step."""
