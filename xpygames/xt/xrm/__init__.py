"""The resource database, its files and their search paths."""
