"""Paints marks and blocks with Qt."""
