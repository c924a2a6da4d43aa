"""Dagster resources. They configure and open things; they do not compute."""
