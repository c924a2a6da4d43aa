"""The stages of readability."""
