"""Label projection: carries the spans of a sentence onto its translation."""
