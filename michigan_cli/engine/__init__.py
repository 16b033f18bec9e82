"""One hand, card by card, and what a seat may know of it."""
