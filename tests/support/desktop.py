"""An X display with a scratch home: real input through XTEST, screenshots, and programs."""

import os
import select
import subprocess
import time
from array import array
from functools import cached_property
from pathlib import Path

from Xlib import XK, X, Xatom, display
from Xlib.ext import xtest

from tests.support.forked import COMMANDS, Forked, can_fork
from tests.support.picture import Picture
from tests.support.running import Running

PATIENCE = int(os.environ.get("TEST_PATIENCE", 30))
FONTS = str(Path(__file__).with_name("fonts.conf"))
LOOK = "XPYGAMES_CUSTOMIZATION"
DEFAULT_LOOK = {LOOK: None}
"""As `env`, it starts a program in the look that a user gets."""

XK.load_keysym_group("cyrillic")
XK.load_keysym_group("xkb")

_MODIFIER_KEYS = {"Shift": "Shift_L", "Ctrl": "Control_L", "Alt": "Alt_L", "Super": "Super_L"}


class Desktop:
    may_fork = False
    """Whether starts share their imports. The tests' do; the benchmarks must pay for each."""

    def __init__(self, name, home):
        self.name = name
        self.home = Path(home)
        self.display = display.Display(name)
        self.root = self.display.screen().root
        self.root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self.environment = {
            "PATH": f"{COMMANDS}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(home),
            "DISPLAY": name,
            "LANG": "C.UTF-8",
            "FONTCONFIG_FILE": FONTS,
            # Text is read from its pixels. Any resource line for the customization beats this.
            LOOK: "-plain",
            # Debian's own xcubes installs resources for the class that ours has too.
            "XFILESEARCHPATH": str(self.home / "no system files"),
        }
        self._processes = []
        self._held = []
        self.move(self.display.screen().width_in_pixels - 1, 0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Leave the server as it was found."""
        for process in self._processes:
            process.kill()
            process.communicate()
        for kind, code in self._held:
            xtest.fake_input(self.display, kind + 1, code)
        for name in ("RESOURCE_MANAGER", "SCREEN_RESOURCES", "CUT_BUFFER0"):
            self.root.delete_property(self.atom(name))
        self.display.set_input_focus(X.PointerRoot, X.RevertToPointerRoot, X.CurrentTime)
        self.display.sync()
        self.display.close()

    def atom(self, name):
        return self.display.get_atom(name)

    def window(self, window_id):
        return self.display.create_resource_object("window", window_id)

    # Programs

    def spawn(self, *command, env=None, **options):
        settings = self.environment | (env or {})
        environment = {name: str(value) for name, value in settings.items() if value is not None}
        is_usual = options in ({}, {"stdin": subprocess.PIPE}) and can_fork(command[0], environment)
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        process = (Forked if self.may_fork and is_usual else subprocess.Popen)(
            [os.fspath(word) if isinstance(word, Path) else str(word) for word in command],
            env=environment,
            text=True,
            **({"cwd": self.home} | streams | options),
        )
        self._processes.append(process)
        return process

    def run(self, *command, input=None, **options):
        """Run a command to its end."""
        process = self.spawn(*command, stdin=subprocess.PIPE, **options)
        output, errors = process.communicate(input, timeout=PATIENCE)
        self._processes.remove(process)
        return subprocess.CompletedProcess(command, process.returncode, output, errors)

    def start(self, *command, kind=Running, **options):
        """Start an X program, and wait until it is painted."""
        return kind(self, self.spawn(*command, **options))

    def xrdb(self, text, *options):
        done = self.run("xrdb", *(options or ["-nocpp"]), "-merge", input=text)
        assert done.returncode == 0, done.stderr

    # Waiting

    def wait_for(self, condition, what="the condition"):
        """The first true value of `condition`."""
        start = time.monotonic()
        while not (value := condition()):
            waited = time.monotonic() - start
            assert waited < PATIENCE, f"gave up waiting for {what}"
            select.select([], [], [], min(0.003 + waited / 10, 0.05))  # asking costs both sides
        return value

    def wait_for_event(self, is_wanted, process=None):
        deadline = time.monotonic() + PATIENCE
        while True:
            while self.display.pending_events():
                if is_wanted(event := self.display.next_event()):
                    return event
            assert time.monotonic() < deadline, "gave up waiting for an event"
            assert not process or process.poll() is None, f"it ended: {process.communicate()[1]}"
            select.select([self.display], [], [], 0.05)

    def top_windows(self, pid):
        """A process's shells, also inside a window manager's frames."""
        found = []
        for top in self.root.query_tree().children:
            try:
                for window in (top, *top.query_tree().children):
                    owner = window.get_full_property(self.atom("_NET_WM_PID"), Xatom.CARDINAL)
                    if owner and owner.value[0] == pid:
                        found.append(window)
            except display.error.BadWindow:
                continue
        return sorted(found, key=lambda window: window.id)

    # Hands

    def move(self, x, y):
        xtest.fake_input(self.display, X.MotionNotify, x=x, y=y)
        self.display.sync()

    def _input(self, kind, code, is_down):
        xtest.fake_input(self.display, kind if is_down else kind + 1, code)
        if is_down:
            self._held.append((kind, code))
        elif (kind, code) in self._held:
            self._held.remove((kind, code))
        self.display.sync()

    def button(self, number, is_down):
        self._input(X.ButtonPress, number, is_down)

    def key(self, name, is_down):
        """`name` is a keysym's name, a modifier's, or a keycode."""
        code = name
        if isinstance(name, str):
            code = self.display.keysym_to_keycode(
                XK.string_to_keysym(_MODIFIER_KEYS.get(name, name))
            )
        assert code, f"no key gives {name}"
        self._input(X.KeyPress, code, is_down)

    def press(self, *chords):
        """Each chord is like "k", "Shift+Up", or "Ctrl+Button1"."""
        for chord in chords:
            names = chord.split("+")
            for is_down in (True, False):
                for name in names if is_down else reversed(names):
                    if name.startswith("Button"):
                        self.button(int(name[6:]), is_down)
                    else:
                        self.key(name, is_down)

    def type(self, text):
        for character in text:
            code, level = next(iter(self.display.keysym_to_keycodes(ord(character))))
            steps = ["Shift", code] if level else [code]
            for name in steps:
                self.key(name, True)
            for name in reversed(steps):
                self.key(name, False)

    # Eyes

    def look(self, drawable, box=None):
        geometry = drawable.get_geometry()
        x, y, width, height = box or (0, 0, geometry.width, geometry.height)
        data = drawable.get_image(x, y, width, height, X.ZPixmap, 0xFFFFFFFF).data
        pixels = array("B" if geometry.depth <= 8 else "H" if geometry.depth <= 16 else "I", data)
        used = list(set(pixels))
        mask = (1 << geometry.depth) - 1
        colors = self.display.screen().default_colormap.query_colors([p & mask for p in used])
        rgb = {
            p: (c.red >> 8, c.green >> 8, c.blue >> 8) for p, c in zip(used, colors, strict=True)
        }
        stride = len(pixels) // height
        rows = (pixels[top : top + width] for top in range(0, len(pixels), stride))
        return Picture([list(map(rgb.__getitem__, row)) for row in rows])

    def glyphs(self, font_name="fixed", characters=None):
        """The ink of each character of a font, as the server draws it, and the size of one."""
        characters = list(characters or map(chr, range(32, 127)))
        font, screen = self.display.open_font(font_name), self.display.screen()
        extents = font.query_text_extents([ord("M")])
        width, height = extents.overall_width, extents.font_ascent + extents.font_descent
        sheet = self.root.create_pixmap(width * len(characters), height, screen.root_depth)
        gc = sheet.create_gc(
            font=font, foreground=screen.black_pixel, background=screen.white_pixel
        )
        sheet.image_text_16(gc, 0, extents.font_ascent, list(map(ord, characters)))
        picture = self.look(sheet)
        inks = (
            picture.crop(i * width, 0, width, height).ink((255,) * 3)
            for i in range(len(characters))
        )
        return dict(zip(inks, characters, strict=True)), (width, height)

    @cached_property
    def fixed_glyphs(self):
        return self.glyphs()
