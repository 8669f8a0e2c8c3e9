"""Recording a game's mouse track, and watching a replay."""
