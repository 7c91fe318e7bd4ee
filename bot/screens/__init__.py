"""A snapshot and a language in, a screen out. No I/O, and no calls to the service."""
