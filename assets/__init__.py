"""Dagster assets and checks: one module a task, which shows its stages to Dagster."""
