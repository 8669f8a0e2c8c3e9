"""Fields that ask for a given grade of reasoning.

A seed gives the same field in every release, and the daily field and the ladder rely on that. So
this package deduces by itself, draws only from Chance and counts work instead of time. Any change
to the order of its steps, or to what a step costs, changes the fields.
"""

from xpygames.solvers.grades.dealers import deal_graded_crossing, deal_graded_sweep
from xpygames.solvers.noguess import NoFairDealError

__all__ = ["NoFairDealError", "deal_graded_crossing", "deal_graded_sweep"]
