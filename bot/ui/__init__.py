"""Discord messages built from views, button ids, and the one path that answers."""
