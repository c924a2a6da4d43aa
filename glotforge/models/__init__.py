"""What every task's model needs: fetching, loading, batching, training and saving."""
