"""A weekly party that opens by itself."""
