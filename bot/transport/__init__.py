"""Discord in and out. It knows no game and no service."""
