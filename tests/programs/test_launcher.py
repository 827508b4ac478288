import os
import select
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from tests.support import alive, save, wait_for
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.programs.execute import client
from yutcheck.programs.execute.polling import SelectPoll
from yutcheck.programs.execute.records import MB, Limits, Program, minimal_environment
from yutcheck.programs.hosts import function_host
from yutcheck.programs.run.runner import Runner

LARGE = Limits(10, 512, output_mb=64)


def shell(folder, script, limits=LARGE):
    return closing(Runner(Program(("/bin/sh", "-c", script), limits, str(folder))))


def process_in(path):
    """The process whose id a program writes to this file."""
    return psutil.Process(int(wait_for(lambda: path.exists() and path.read_text())))


def test_64_mb_in_and_out_leave_the_launcher_small(tmp_path):
    data = os.urandom(MB) * 64
    with shell(tmp_path, "cat") as runner:
        assert runner.run(data).stdout == data
        assert runner.run(data + b"x").failure() == ("OLE", "wrote more than 64 MB to standard output")
        after = runner.run(b"short", Limits(10, 32))
    assert (after.stdout, after.failure(), after.memory < 32 * MB) == (b"short", None, True)


@pytest.mark.parametrize(("script", "size"), [("true", 0), ("head -c 3000000 /dev/zero; cat >/dev/null", 3000000)])
def test_a_program_need_not_read_before_it_prints_or_ends(tmp_path, script, size):
    with shell(tmp_path, script) as runner:
        run = runner.run(b"x" * 8 * MB)
    assert (run.failure(), len(run.stdout)) == (None, size)


def test_the_cap_on_files_is_the_runs_own_and_spares_its_input(tmp_path):
    with shell(tmp_path, "exec cat >copy") as runner:
        assert runner.run(b"x" * 2 * MB, Limits(10, 512, file_mb=1)).failure()[0] == "OLE"
        assert runner.run(b"x" * 2 * MB).failure() is None


def test_a_dead_thread_is_found_in_the_middle_of_much_else(tmp_path):
    noise = "yes noise | head -c 200000 >&2"
    death = """printf 'Exception in thread "a" ' >&2; sleep 0.05; echo java.lang.OutOfMemoryError >&2"""
    with shell(tmp_path, f"{noise}; {death}; {noise}") as runner:
        run = runner.run(b"")
    assert (run.failure()[0], run.stderr.startswith(b"Exception"), len(run.stderr) < 40000) == ("MLE", True, True)


def test_a_pause_is_not_counted(tmp_path):
    script = f"echo $$ >{tmp_path}/pid; until [ -e {tmp_path}/go ]; do sleep 0.2; done; sleep 0.1"
    with shell(tmp_path, script, Limits(0.2, 512)) as runner, ThreadPoolExecutor() as threads:
        pending = threads.submit(runner.run, b"")
        program = process_in(tmp_path / "pid")
        paused = [program.parent(), program]
        for process in paused:
            process.suspend()
        time.sleep(Limits(0.2, 512).wall_seconds + 0.2)
        (tmp_path / "go").touch()
        for process in paused:
            process.resume()
        assert pending.result().failure() is None


def test_a_killed_launcher_leaves_no_program_and_is_replaced(tmp_path):
    script = f"[ -e {tmp_path}/pid ] && exit; sleep 99 & echo $! >{tmp_path}/pid; wait"
    with shell(tmp_path, script) as runner, ThreadPoolExecutor() as threads:
        pending = threads.submit(runner.run, b"")
        sleeper = process_in(tmp_path / "pid")
        sleeper.parent().parent().kill()
        with pytest.raises(Unfinished, match="killed by signal 9"):
            pending.result()
        wait_for(lambda: not alive(sleeper), 10)
        assert runner.run(b"").failure() is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can signal a group when a pipe closes")
def test_a_killed_launcher_leaves_no_host_even_if_no_worker_notices(tmp_path):
    text = f"import os, threading, time\nopen('{tmp_path}/pid', 'w').write(str(os.getpid()))\n"
    text += "threading.Thread(target=time.sleep, args=[99]).start()\ndef f(): pass"
    argv = (sys.executable, function_host.__file__, str(save(tmp_path / "f.py", text)), "f")
    with closing(Runner(Program(argv, LARGE, str(tmp_path)))) as runner:
        runner.call([], {})
        host = process_in(tmp_path / "pid")
        host.parent().kill()
        wait_for(lambda: not alive(host), 10)


def test_runners_share_a_launcher_until_the_last_closes(tmp_path):
    def parents():
        with shell(tmp_path, "echo $PPID") as first:
            with shell(tmp_path, "echo $PPID") as second:
                pids = {first.run(b"").stdout, second.run(b"").stdout}
            with pytest.raises(UsageError, match="cannot run"), closing(Runner(missing)) as third:
                third.run(b"")
            return pids | {first.run(b"").stdout}

    missing = Program((str(tmp_path / "missing"),), LARGE, str(tmp_path))
    with ThreadPoolExecutor() as threads:
        (pid,) = threads.submit(parents).result()
    assert not psutil.pid_exists(int(pid))


def test_toolchains_get_their_variables_and_no_secrets(monkeypatch):
    needed = ("CPLUS_INCLUDE_PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "PYENV_VERSION", "ASDF_JAVA_VERSION", "NIX_CC")
    secret = ("CARGO_REGISTRY_TOKEN", "MISE_GITHUB_TOKEN", "GITHUB_TOKEN", "NIX_CONFIG", "NVM_AUTH_HEADER")
    for name in needed + secret:
        monkeypatch.setenv(name, "x")
    assert set(minimal_environment("scratch")).intersection(needed + secret) == set(needed)


# What macOS is documented to do: it has no prctl, memfd or F_SETSIG, gives peaks in bytes, lets no stack
# pass 64 MB, refuses Python any change of its stack limit, and refuses signals to a group of zombies.
MACOS = """
import ctypes, fcntl, os, psutil, resource, runpy, sys, types
sys.platform = "darwin"
del os.memfd_create, fcntl.F_SETSIG, ctypes.CDLL
resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 65520 << 10))
setrlimit, killpg, wait4 = resource.setrlimit, os.killpg, os.wait4
def refusing(kind, limits):
    if kind == resource.RLIMIT_STACK:
        raise ValueError("current limit exceeds maximum limit")
    setrlimit(kind, limits)
def no_zombies(group, number):
    try:
        killpg(group, number)
    except ProcessLookupError:
        raise PermissionError from None
def in_bytes(*args):
    pid, status, used = wait4(*args)
    return pid, status, types.SimpleNamespace(ru_utime=used[0], ru_stime=used[1], ru_maxrss=used[2] * 1024)
resource.setrlimit, os.killpg, os.wait4 = refusing, no_zombies, in_bytes
runpy.run_module("yutcheck.programs.execute.launcher", run_name="__main__")
"""


@pytest.fixture
def macos(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("the other tests run on the real thing")
    monkeypatch.syspath_prepend(save(tmp_path / "as_macos.py", MACOS).parent)
    monkeypatch.setattr(client, "LAUNCHER", "as_macos")
    monkeypatch.setattr(client, "_of_thread", threading.local())


def test_as_on_macos_a_program_starts_with_the_largest_stack(tmp_path, macos):
    with shell(tmp_path, "ulimit -s; cat /dev/stdin") as runner:
        run = runner.run(b"input", exact_memory=True)
        assert (run.stdout, run.failure(), MB < run.memory < 64 * MB) == (b"65520\ninput", None, True)
    with shell(tmp_path, "while :; do :; done", Limits(0.1, 512)) as runner:
        assert runner.run(b"").failure()[0] == "TLE"


def test_as_on_macos_a_killed_launcher_leaves_no_program(tmp_path, macos):
    with shell(tmp_path, f"echo $$ >{tmp_path}/pid; exec sleep 99") as runner, ThreadPoolExecutor() as threads:
        pending = threads.submit(runner.run, b"")
        program = process_in(tmp_path / "pid")
        program.parent().send_signal(signal.SIGKILL)
        assert isinstance(pending.exception(), Unfinished)
        wait_for(lambda: not alive(program), 10)


def test_the_poll_for_macos_sees_what_the_usual_one_does():
    terminal, other_end = os.openpty()
    reader, writer = os.pipe()
    os.write(other_end, b"1\n")
    seen = []
    for poll in select.poll(), SelectPoll():
        for descriptor, event in (terminal, select.POLLIN), (reader, select.POLLIN), (writer, select.POLLOUT):
            poll.register(descriptor, event)
        select.select([terminal], [], [])
        seen.append(sorted(poll.poll(0)))
        poll.unregister(writer)
        assert poll.poll(0) == [(terminal, select.POLLIN)]
    assert seen == [[(terminal, select.POLLIN), (writer, select.POLLOUT)]] * 2
    for descriptor in terminal, other_end, reader, writer:
        os.close(descriptor)
