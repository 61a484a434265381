"""How much is taken at once. Each limit is well above a long book or a large translation memory."""

MEGABYTE = 1_000_000

UPLOAD_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE  # of a ZIP, and so of a Word file or a workbook
WORD_XML_BYTES = 100 * MEGABYTE  # a Word file's text and formatting, without its pictures
FILES = 5_000
DOCUMENTS = 5_000  # in one upload
XML_DEPTH = 256  # libxml2's own limit
LINES = 3_000_000  # in one file; and as many sentences in one text
SENTENCE_LENGTH = 10_000
PAGES = 2_000
PAGE_PIXELS = 80_000_000
DICTIONARY_ENTRIES = 500_000
ARCHIVE_BYTES = 500 * MEGABYTE
ARCHIVE_UNPACKED_BYTES = 5_000 * MEGABYTE
