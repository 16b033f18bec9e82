"""What is drawn on a terminal: text, tables, the board and the reports."""
