"""Sentence simplification: its corpora and its systems."""
