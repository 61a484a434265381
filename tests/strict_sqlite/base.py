"""The product's SQLite backend, except that a write while an iterator is open fails the test.

The product survives it, but only by holding in memory the rows that the iterator was meant to stream.
"""

from alignui.sqlite import base


class DatabaseWrapper(base.DatabaseWrapper):
    def finish_iterators(self):
        super().finish_iterators()
        raise AssertionError("Something was written while a QuerySet.iterator() was open. Read in batches instead.")
