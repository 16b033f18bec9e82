"""Asking for what a command lacks. The answers become more words of its line."""
