"""What the real process costs on a host, measured through the stand-in for Discord."""
