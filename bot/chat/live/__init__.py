"""Keeping shared games' messages true and to time, and doing whatever else is owed."""
