"""The most that a table may hold. Past each limit it is refused before the work begins."""

MAX_BYTES = 200 * 2**20
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 2_500_000
MAX_COLUMNS = 100_000
MAX_CELLS = 50_000_000  # lines times columns
MAX_PLACES = 400  # on either side of the decimal mark: every binary64 value, to 17 digits and more
MAX_DIGITS = 500_000_000  # in all the numbers, since each is kept as long as the longest
