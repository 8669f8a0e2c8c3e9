"""How much reasoning a field asks for. xpygames(7) defines the grades."""

GRADES = ("easy", "medium", "hard")
"""From the least reasoning to the most."""

NO_GRADE = "none"
GRADE_WORDS = {NO_GRADE: "", **{grade: grade for grade in GRADES}}
"""The words of an option, a resource or an action, and the grade that each asks for."""

PROOF_KINDS = ("one", "1-1", "1-2", "1-2-1", "1-2-2-1", "pair", "many", "total")
"""The easiest first. Options, JSON and the history use these names."""
