"""A ~ in the resources that name pictures and their folders."""

import pytest

XBM = "#define a_width 8\n#define a_height 3\nstatic char a_bits[] = {0xff, 0x81, 0xff};\n"


@pytest.mark.parametrize(
    "lines",
    [
        ["*bitmapFilePath: HOME/pictures", "*quit.bitmap: box"],
        ["*bitmapFilePath: /nowhere: HOME/pictures ", "*quit.leftBitmap: box"],
        ["*quit.bitmap: HOME/pictures/box"],
        ["*pixmapFilePath: /nowhere:HOME/pictures", "*quit.backgroundPixmap: box"],
        ["*bitmapFilePath: HOME/pictures", "*quit.backgroundPixmap: box"],
    ],
)
def test_a_tilde_is_the_home_folder(desktop, lines):
    def button(home):
        options = (word for line in lines for word in ("-xrm", line.replace("HOME", home)))
        game = desktop.start("xmines", *options)
        rows = game.look("quit").rows
        assert game.finish() == ""  # a picture that is not found gets a warning
        return rows

    (desktop.home / "pictures").mkdir()
    (desktop.home / "pictures/box").write_text(XBM)
    assert button("~") == button(str(desktop.home))
