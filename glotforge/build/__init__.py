"""What a partition is made from, whether it is stale, and the plan of a run."""
