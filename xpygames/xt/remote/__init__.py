"""Seeing and working the windows of other clients."""
