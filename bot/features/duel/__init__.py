"""The duel: invitations, hands and matches. It imports no other feature."""
