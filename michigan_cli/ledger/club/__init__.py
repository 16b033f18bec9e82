"""A club's books: many nights together."""
