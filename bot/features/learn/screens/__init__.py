"""What the coach and the lessons show."""
