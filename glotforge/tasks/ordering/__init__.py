"""Sentence ordering, as in MultiSO: its puzzles, models, baselines, language models and metrics."""
