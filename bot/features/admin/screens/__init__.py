"""What admins are shown, and /forget-me."""
