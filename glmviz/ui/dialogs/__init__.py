"""Dialogs: messages, questions, file pickers and the table preview."""
