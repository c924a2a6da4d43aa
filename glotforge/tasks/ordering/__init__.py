"""Sentence ordering: the model, its training and the search for the best order."""
