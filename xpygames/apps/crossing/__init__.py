"""The parts of xmines."""
