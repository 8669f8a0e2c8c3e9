"""The Athena widgets that the programs need. Nothing here knows a game."""
