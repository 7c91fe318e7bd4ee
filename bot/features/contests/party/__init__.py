"""A party: the same cards for everyone, against the clock."""
