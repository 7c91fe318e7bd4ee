"""Everyone plays the same deals against the clock."""
