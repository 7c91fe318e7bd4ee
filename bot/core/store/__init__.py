"""Queries on the tables that every feature shares."""
