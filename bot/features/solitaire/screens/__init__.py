"""What a game of solitaire shows."""
