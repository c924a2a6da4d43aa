"""Sentences, words, languages, and the check of generated text."""
