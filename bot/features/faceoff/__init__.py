"""Two members play the same fresh cards, once each and in secret."""
