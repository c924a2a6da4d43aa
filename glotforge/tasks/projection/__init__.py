"""Label projection: projects the spans of a sentence onto its translation."""

# The methods' weights were fitted on this many sentences at the start of Europarl. Tests leave them out.
EUROPARL_TUNING_SENTENCES = 200
