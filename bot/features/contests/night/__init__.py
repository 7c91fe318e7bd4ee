"""Game night: a weekly party that opens by itself."""
