"""usage: interrupt.py SIGNAL COMMAND...

Sends the signal once a descendant has written its process's number to the file `waiting`, and checks
that the command ends by that signal and takes the descendant along.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

number = signal.Signals[sys.argv[1]]
waiting = Path("waiting")
waiting.write_text("")
signal.signal(number, signal.SIG_DFL)
command = subprocess.Popen(sys.argv[2:], start_new_session=True)
while not waiting.read_text().endswith("\n"):
    assert command.poll() is None, "it ended too soon"
    time.sleep(0.02)
assert any(Path(os.environ["TMPDIR"]).iterdir()), "there is nothing to tidy up"
# A terminal sends Ctrl-C to every process of the job.
(os.killpg if number == signal.SIGINT else os.kill)(command.pid, number)
assert command.wait() == -number, command.returncode
status = Path(f"/proc/{waiting.read_text().strip()}/stat")
assert not status.exists() or ") Z " in status.read_text(), "a descendant is still running"
