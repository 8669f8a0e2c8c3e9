"""Comments in an XBM file mean nothing, as in libX11."""

import pytest

from xpygames.xt.bitmap import parse_xbm

XBM = "@#define a_width 16\n@#define a_height 2\n@char a_bits[] = {\n0x01, @0x02, 0x03, 0x04};"


@pytest.mark.parametrize(
    "comment", ["/* a short { 0xff } */", "// short {\n", "/*\n#define b_width 8 */"]
)
def test_a_comment_changes_nothing(comment):
    assert parse_xbm("a", XBM.replace("@", comment)).rows == (0x0201, 0x0403)
