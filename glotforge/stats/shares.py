"""A share of a sample, with its interval."""

from glotforge.stats.bootstrap import Interval


def percent(hits: int, count: int) -> tuple[float, Interval]:
    """The share from 0 to 100, and Wilson's 95% interval, which holds up at none and at all."""
    from scipy.stats import binomtest

    low, high = binomtest(hits, count).proportion_ci(method="wilson")
    return 100 * hits / count, (100 * float(low), 100 * float(high))
