"""Rank-and-Rate: a page on which people order sentences by difficulty and rate them."""
