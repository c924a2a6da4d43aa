"""The Delta tables of a workspace: their schemas, their commits, and reading and replacing partitions."""
