"""What a request answers: the hand it went into, and what to do with the real chips."""
