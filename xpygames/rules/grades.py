"""How much reasoning a field asks for. xpygames(7) defines the grades."""

GRADES = ("easy", "medium", "hard")
"""From the least reasoning to the most."""
