"""One server's history over months, from one seed. `history.run` is the way in."""
