"""Scores anyone's predictions from files or lists, refusing those that do not describe the same items."""
