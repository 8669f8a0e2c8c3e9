"""A game being played, with no display: the session, its clock, its coach and its fairness."""
