"""The sizes past which input is refused, and the pause after which a night is last time's."""

MIN_SEATS = 2
MAX_SEATS = 9
MIN_PACK = 2 * (MAX_SEATS + 1)  # two cards for each hand at a full table, and the widow
MAX_POTS = 13
MAX_NAME = 40
MAX_NOTE = 200
MAX_CHIPS = 1_000_000
MAX_HANDS = 1_000
MAX_ENTRIES = 50_000
MAX_PLAYERS = 200
MAX_LINE = 4_000
MAX_FILE_BYTES = 5_000_000
# Whatever night was taken must come back, and 50,000 entries with long notes pass the usual limit.
MAX_EXPORT_BYTES = 100_000_000
MAX_FILE_LINES = 1_000_000
MAX_JSON_VALUES = 5_000_000
MAX_REORDERINGS = 100  # lines of a file that have every later hand checked again

HOUR = 3600 * 10**6  # in moments
LONGEST_PAUSE_HOURS = 18
LONGEST_PAUSE = LONGEST_PAUSE_HOURS * HOUR
