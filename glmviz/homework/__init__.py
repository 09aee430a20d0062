"""A student's work on a lesson: its file, its marks, and the table of a class."""
