"""Downloads a wiki's dumps."""
