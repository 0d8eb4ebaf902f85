"""Ends a subject's processes and removes its folder, when told to or when hahmo is gone.

The first line of input is the subject's process id. A second line, or the end of input, is the
cue. So this works however hahmo ends, and needs no signal handler in the user's program.
"""

import os
import shutil
import signal
import sys
import time
from contextlib import suppress

signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl-C reaches this process too
pid = sys.stdin.readline().strip()
sys.stdin.readline()
if pid and sys.platform == "win32":
    os.system(f"taskkill /F /T /PID {pid}")
elif pid:
    with suppress(OSError):
        os.killpg(int(pid), signal.SIGKILL)
for _ in range(20):  # a process may write once more as it dies
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if not os.path.exists(sys.argv[1]):
        break
    time.sleep(0.05)
