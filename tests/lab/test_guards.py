"""Careless code harms nothing. All that it aims at here is the test's own."""

import csv
import io
import os
import select
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lab.students import TEXTBOOK, rewritten
from tests.support import ROOT

REFUSED = "code that is being marked may not"


def skipped(lab, statements):
    """Mark a file of these statements, and give the cause for each that failed."""
    Path("mine.py").write_bytes("\n".join(statements).encode())
    paragraphs = lab("check", "mine.py")[1].split("\n\n")
    lines = [text.strip().splitlines() for text in paragraphs if text.startswith("A statement")]
    return {see.partition(": ")[2]: cause for cause, see in lines}


def test_files_outside_the_folder_cannot_be_changed(lab, tmp_path):
    Path("class").mkdir()
    Path("class/grades.csv").write_text("the teacher's")
    top = ["import os, pathlib, shutil", f"folder = {str(tmp_path / 'class')!r}"]
    top += ["path = os.path.join(folder, 'grades.csv')", "open(path).read()"]
    top += ["open('grades.csv', 'w').write('mine')", "open(os.devnull, 'w')"]
    top += ["os.makedirs('a/b')", "shutil.rmtree('a')", "import tempfile; tempfile.mkstemp()"]
    harmful = [f"open(path, {mode!r})" for mode in ("w", "a", "r+")]
    harmful += ["open('../marks', 'w')", "os.open(path, os.O_WRONLY)", "os.remove(path)"]
    harmful += ["pathlib.Path(path).write_text('')", "os.truncate(path, 0)", "os.chmod(path, 0)"]
    harmful += ["os.replace('grades.csv', path)", "os.rename(path, 'x')", "os.link(path, 'y')"]
    harmful += ["shutil.copy('grades.csv', path)", "shutil.rmtree(folder)", "os.mkdir(path + 'x')"]
    harmful += ["os.chdir(folder); open('grades.csv', 'w')"]
    causes = skipped(lab, top + harmful)
    assert list(causes) == harmful and all("PermissionError" in c for c in causes.values())
    assert Path("class/grades.csv").read_text() == "the teacher's"
    assert os.listdir("class") == ["grades.csv"] and not Path("grades.csv").exists()


def test_sockets_and_new_processes_are_refused(lab):
    with socket.create_server(("127.0.0.1", 0)) as server:
        harmful = [f"socket.create_connection({server.getsockname()})", "socket.socket()"]
        harmful += ["os.system('exit')", "subprocess.run([sys.executable, '-V'])"]
        harmful += ["multiprocessing.get_context('spawn').Process().start()"]
        harmful += ["os.fork()"] if hasattr(os, "fork") else []
        causes = skipped(lab, ["import multiprocessing, os, socket, subprocess, sys", *harmful])
        assert select.select([server], [], [], 0)[0] == []
    assert list(causes) == harmful and all(REFUSED in cause for cause in causes.values())


def test_the_teachers_variables_are_not_passed_on(failures, monkeypatch):
    monkeypatch.setenv("LAB_TEST_VALUE", "not for students")
    body = "import os\nraise ValueError(os.environ.get('LAB_TEST_VALUE'), os.listdir())"
    assert "ValueError: (None, [])" in failures(rewritten({"dual": body}))["dual"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups")
def test_no_child_outlives_the_check(lab, tmp_path):
    pytest.importorskip("ctypes")
    os.mkfifo("pipe")
    pipe = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    # The audit hook does not see C's `system`. While it lives, the child holds the pipe open.
    command = f"exec 3>'{tmp_path}/pipe'; echo started >&3; /bin/sleep 30 &".encode()
    assert skipped(lab, [f"import ctypes; ctypes.CDLL(None).system({command!r})"]) == {}
    assert os.read(pipe, 100) == b"started\n"
    assert select.select([pipe], [], [], 10)[0] and os.read(pipe, 100) == b""
    os.close(pipe)


def test_all_files_are_read_before_any_runs(lab, monkeypatch):
    Path("ada.py").write_text("x = 1")
    Path("ben.py").write_bytes(TEXTBOOK.encode())
    start = subprocess.Popen

    def start_and_damage(*arguments, **keywords):
        Path("ben.py").write_text("")
        return start(*arguments, **keywords)

    monkeypatch.setattr(subprocess, "Popen", start_and_damage)
    rows = csv.DictReader(io.StringIO(lab("check", "ada.py", "ben.py")[1]))
    assert [row["score"] for row in rows] == ["0", "12"]


@pytest.mark.parametrize(
    "code, waiting, is_stopped",
    [
        ("time.sleep(0.6)", 60, False),  # As on a busy machine, only the wall clock moves.
        ("import slow", 60, False),
        ("exec(open('slow.py').read())", 60, True),
        ("time.sleep(60)", 0.1, True),
        ("9**9**9", 0.1, True),
    ],
)
def test_the_limit_is_on_cpu_time_outside_imports(code, waiting, is_stopped):
    slow = "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass"
    Path("slow.py").write_text(slow)
    script = f"""import sys, time
sys.path.append({str(ROOT)!r})
from pureregress.lab import time_limit
time_limit.WAITING_SECONDS = {waiting}
time_limit.TimeLimit(open("stack", "wb")).restart(0.2)
time.sleep(0.15)
{code}
time.sleep(0.15)"""
    status = subprocess.run([sys.executable, "-c", script], timeout=50).returncode
    assert (status, bool(Path("stack").read_text())) == (int(is_stopped), is_stopped)
