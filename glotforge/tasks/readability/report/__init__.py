"""The report's sections on readability."""
