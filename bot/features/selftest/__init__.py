"""The owner's test of what only live Discord can confirm. It is in English alone."""
