"""Fetches dumps and public data sets, verified and resumable."""
