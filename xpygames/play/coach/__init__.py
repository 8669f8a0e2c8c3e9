"""Hints, odds and verdicts on moves."""
