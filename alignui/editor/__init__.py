"""Layers, links, operations and their history."""
