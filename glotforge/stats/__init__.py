"""Intervals, agreement, and the rows and tables that hold results."""
