"""One prompt for a whole night: its board, its short forms, and its questions in card-by-card hands."""
