"""Outline fonts: fontconfig finds them, FreeType makes their glyphs, and RENDER draws those."""
