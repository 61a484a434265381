"""Roles, assignments, agreement and adjudication."""
