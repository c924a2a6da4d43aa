"""From one page's wikitext to the first paragraph of its plot, as a reader sees it."""

from glotforge.wikipedia.plots.finder import Plot, PlotFinder, Rejection

__all__ = ["Plot", "PlotFinder", "Rejection"]
