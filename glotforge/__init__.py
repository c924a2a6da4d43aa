"""Turns Wikipedia dumps into a versioned multilingual benchmark."""
