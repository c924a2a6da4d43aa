"""The report's sections on the corpus and on the MultiSO data sets."""
