"""Computer players, advice and simulation."""
