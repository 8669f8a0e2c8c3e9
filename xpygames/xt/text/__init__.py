"""Fonts beyond plain core fonts: font sets, magnified glyphs and outline fonts."""
