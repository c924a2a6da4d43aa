"""From segmented narratives to the benchmark's stories: filters, splits, code-switching and statistics."""
