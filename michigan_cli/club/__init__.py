"""All that spans nights: the season, the cash book, people's names, the bin and backups."""
