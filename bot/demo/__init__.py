"""`blackjack demo`: the real cogs on a simulated Discord."""
