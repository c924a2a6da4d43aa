"""Reads MediaWiki dumps and finds the narratives in them."""
