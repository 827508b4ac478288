"""A worker process: it calls each function that it is sent, and stops at once when its parent hangs up."""

import os
import queue
import signal
import threading
import traceback
from typing import Any

from yutcheck.base.errors import CompileError, Unfinished, UsageError
from yutcheck.programs.execute.channel import close_all, requests, send, take_reply_stream


def _listen(tasks: "queue.SimpleQueue[Any]") -> None:
    try:
        for task in requests():
            tasks.put(task)
        close_all()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def serve() -> None:
    """Run tasks in the main thread. A second thread reads them, so it can exit in the middle of one."""
    signal.signal(signal.SIGINT, lambda *_: None)  # On Windows it reaches workers too.
    replies = take_reply_stream()
    tasks: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,)).start()
    while True:
        function, args = tasks.get()
        try:
            reply = function(*args)
        except (UsageError, Unfinished, CompileError, OSError) as error:
            reply = error
        except BaseException:
            reply = Unfinished(f"a worker failed:\n{traceback.format_exc()}")
        try:
            send(replies, reply)
        except BrokenPipeError:
            return  # The parent was killed. The listener cleans up.


if __name__ == "__main__":
    serve()
