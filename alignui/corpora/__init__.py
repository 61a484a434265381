"""Corpora, their members and documents; import and export."""
