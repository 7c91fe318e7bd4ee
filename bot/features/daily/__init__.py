"""The deal of the day, with its post, its seasons and their champions."""
