"""The commands, a folder each, with their launcher and the options that they share."""
