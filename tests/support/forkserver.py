"""Run a command up to the end of its imports, then fork a copy of it for each request.

Usage: python forkserver.py SCRIPT, with the socket of tests/support/forked.py as standard input.
The launcher calls gc.freeze between its imports and main, so that is where the copies part.
"""

import gc
import marshal
import os
import pkgutil
import socket
import sys
from importlib import import_module


def import_deferred_features():
    """Load what most tests would come to need. The tests in faults/ run without this head start."""
    for name in ("play", "sight", "solvers", "store", "ui", "xaw", "xt.inspect"):
        package = import_module(f"xpygames.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


def serve():
    """Return only in a copy, which then has the arguments, environment and streams asked for."""
    gc.freeze = freeze
    import_deferred_features()
    with socket.socket(fileno=os.dup(0)) as requests:
        while True:
            request, streams, *_ = socket.recv_fds(requests, 1 << 20, 3)
            if not request:
                os._exit(0)
            # The process in between ends at once, so that the test can adopt the copy.
            reader, writer = os.pipe()
            if not (between := os.fork()):
                if copy := os.fork():
                    os.write(writer, b"%d" % copy)
                    os._exit(0)
                break
            os.waitpid(between, 0)
            requests.send(os.read(reader, 32))
            for number in (reader, writer, *streams):
                os.close(number)
    for target, number in enumerate(streams):
        os.dup2(number, target)
    for number in (reader, writer, *streams):
        os.close(number)
    sys.argv[1:], environment, folder = marshal.loads(request)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    gc.freeze()


freeze, gc.freeze = gc.freeze, serve
del sys.argv[0]
with open(sys.argv[0]) as script:
    code = compile(script.read(), script.name, "exec")
exec(code)
