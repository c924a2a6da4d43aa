"""Releases: pinning the benchmark, reading it back, comparing two states and freeing what none needs."""
