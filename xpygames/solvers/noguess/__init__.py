"""Fields that reasoning alone wins.

A seed gives the same field in every release, so this package deduces by itself, draws only from
Chance and counts work instead of time. Any change to the order of its steps changes the fields.
"""

from xpygames.solvers.noguess.dealers import NoFairDealError, deal_crossing, deal_sweep

__all__ = ["NoFairDealError", "deal_crossing", "deal_sweep"]
