"""The report's section on sentence ordering."""
