"""Odds and results, their working, and the format in which a result is saved."""
