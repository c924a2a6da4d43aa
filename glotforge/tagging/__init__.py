"""Named-entity tagging."""

# The types that the English training data and every test set have in common.
ENTITY_TYPES = ("LOC", "ORG", "PER")
