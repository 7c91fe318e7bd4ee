"""Load, check, apply, save. Each function takes a transaction first, which `Service` supplies.

Each returns all that its screens need. A stale request changes nothing, and returns the game as
it stands.
"""

__all__ = ["BadDatabase", "Service", "Transaction", "Unavailable"]
