"""Named-entity recognition: English training data, its projections, taggers and their scores."""
