"""Scores for each task, with seeded intervals. Nothing here reads files or needs a model."""
