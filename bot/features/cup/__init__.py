"""A knockout of face-offs."""
