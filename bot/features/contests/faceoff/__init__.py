"""A face-off: two friends play the same cards in their own time."""
