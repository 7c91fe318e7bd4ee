"""The tables, the statistics and the history."""
