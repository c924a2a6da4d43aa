"""Definitions, jobs, sensors, schedules, the runner and the command line."""
