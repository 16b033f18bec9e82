"""The commands, grouped by job."""
