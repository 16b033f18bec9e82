"""The one vocabulary of the command line, night files and the table prompt."""
