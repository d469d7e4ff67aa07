"""What the doors do with maps: travel on one that was read, and make new ones."""
