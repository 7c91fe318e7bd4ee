"""The welcome, /help, /settings and /forget-me."""
