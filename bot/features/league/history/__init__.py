"""/history."""
