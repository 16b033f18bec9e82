"""Cards, pots, house rules, names, entries and requests: plain values that the rest is built on."""
