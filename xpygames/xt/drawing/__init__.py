"""What drawing needs: colormaps, pixmaps, display lists and smooth scaling."""
