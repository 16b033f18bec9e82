"""Cards, house rules, names, seats and entries: plain values that the rest is built on."""
