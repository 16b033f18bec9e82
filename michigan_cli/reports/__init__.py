"""One summary of a night, and a module for each format that draws it."""
