"""Reading a single picture, which may be rescaled or compressed, with Pillow."""
