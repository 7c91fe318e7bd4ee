"""A view in; text or picture bytes out."""
