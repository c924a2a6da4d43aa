"""Dagster assets and checks. Each reads tables, calls the library and writes one table."""
