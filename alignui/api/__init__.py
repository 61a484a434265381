"""The REST API, over the same functions as the pages."""
