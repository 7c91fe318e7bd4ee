"""Setting a server up, and forgetting members and places."""
