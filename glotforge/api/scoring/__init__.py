"""Scores anyone's predictions from files, refusing files that do not describe the same items."""
