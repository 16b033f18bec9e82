"""Commands, questions and everything that is printed."""
