"""Proven shortest solutions. Only this folder imports numpy, and no window imports this folder."""
