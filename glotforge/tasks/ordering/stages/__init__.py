"""The stages of ordering."""
