"""Dashboards: how well each method matches the gold."""
