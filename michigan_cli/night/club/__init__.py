"""Keeping a club: the use cases that reach across nights."""
