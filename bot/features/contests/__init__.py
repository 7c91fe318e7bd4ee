"""What a party, a challenge and a face-off share."""
