"""The use cases: lock, replay, check, let the computers move, append."""
