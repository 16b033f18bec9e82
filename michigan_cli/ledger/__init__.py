"""The state: entries are checked, then replayed into transfers of chips."""
