"""Tasks for lm-evaluation-harness, which run without glotforge."""
