"""The games, and all else that members and admins see. Each holds its own layers."""
