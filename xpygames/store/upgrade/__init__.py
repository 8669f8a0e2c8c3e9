"""Carrying over what earlier releases stored. Nothing else knows how they stored it."""


def upgrade_if_needed() -> None:
    """Carry the files of 0.1.0 and 0.2.0 over, if there are any. Raises StoreError."""
