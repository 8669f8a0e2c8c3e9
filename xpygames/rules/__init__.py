"""What a move does, in plain values: no X, no files, no clock."""
