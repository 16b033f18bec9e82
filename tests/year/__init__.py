"""A family's year of weekly nights, played through the real front ends beside a plain model."""
