"""Dialogs: messages, questions, file pickers, help and the table preview."""
