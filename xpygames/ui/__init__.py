"""What the X games share: the field of cells, dialogs, the info window and the status line."""
