"""Stored games and the snapshots that screens are drawn from, as plain frozen values."""
