"""One prompt for a whole night, and its guidance through card-by-card hands."""
