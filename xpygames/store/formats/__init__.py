"""A module for each format that players trade."""
