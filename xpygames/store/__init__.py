"""What is kept on disk: records, saved games, scenarios, boards and replays."""
