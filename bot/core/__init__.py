"""What every feature stands on: members, places, screens, and the way to the database."""
