"""Machine translation: what a model covers, the translator and its cache."""
