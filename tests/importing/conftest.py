from tests.exporting.conftest import gold  # noqa: F401
