"""The games' dialogs and further windows."""
