"""The room: a night served to the phones at the table. It holds no rule of the game."""
