"""The most that a table may hold. Past each limit it is refused before the work begins."""

MAX_BYTES = 200 * 2**20
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 2_500_000
MAX_COLUMNS = 100_000
MAX_CELLS = 50_000_000  # lines times columns
MAX_PLACES = 400  # on either side of the decimal mark: every binary64 value, to 17 digits and more
MAX_DIGITS = 500_000_000  # in all the numbers, since each is kept as long as the longest

MAX_CLASSES = 1_000  # of a confusion matrix
SHORT = 30  # digits, up to which the length of a number costs little
MAX_INVERSION = 10**9  # covariances x features^3 x (digits / SHORT)^2: about five minutes
