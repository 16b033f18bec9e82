"""Every sentence about the game, for the host or for one player."""
