"""Writes the benchmark for others to use: Parquet, JSON Lines and CoNLL, with checksums and a data card."""
