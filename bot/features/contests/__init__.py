"""Contests, in which several members play the same cards."""
