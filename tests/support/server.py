"""Private X servers."""

import os
import subprocess


class Xvfb:
    def __init__(self, *arguments, screen="1600x1400x24"):
        reader, writer = os.pipe()
        command = ["Xvfb", "-displayfd", str(writer), "-noreset", "-screen", "0", screen]
        command += ["-extension", "GLX"]  # loading it is half of a start
        command += ["-fp", "/usr/share/fonts/X11/misc,built-ins"]  # whatever else is installed
        self.process = subprocess.Popen(
            [*command, *arguments], pass_fds=[writer], stderr=subprocess.DEVNULL
        )
        os.close(writer)
        with open(reader) as pipe:
            number = pipe.readline().strip()
        assert number, "Xvfb did not start"
        self.number = int(number)
        self.name = f":{number}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.terminate()
        self.process.wait()
