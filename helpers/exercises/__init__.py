"""Checks of the reader's answers, one file a chapter."""
