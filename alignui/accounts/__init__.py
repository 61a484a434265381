"""Signing in, invitations and each person's preferences."""
