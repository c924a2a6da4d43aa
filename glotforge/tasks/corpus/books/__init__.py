"""Aligned books and other parallel documents."""
