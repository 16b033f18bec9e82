"""One night: its entries are checked, then replayed into transfers of chips."""
