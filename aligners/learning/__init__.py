"""Fitting, tuning and cross-validation."""
