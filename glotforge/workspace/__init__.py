"""A workspace: one folder with a benchmark's settings, tables, models and reports."""
