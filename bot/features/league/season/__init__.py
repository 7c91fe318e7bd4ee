"""Monthly seasons and their champions."""
