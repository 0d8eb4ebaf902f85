"""Carries requests from the mailbox to a program's input, and its answers back."""

import json
import os
import subprocess
from collections import deque
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, Any

from hahmo.crosscheck.worker import MAX_NUMBERS, post, requests

MAX_LINE = 50 * MAX_NUMBERS


def answer(output: IO[bytes]) -> dict[str, Any] | None:
    """The next line that is an answer. Other output is passed over."""
    while line := output.readline(MAX_LINE):
        if not line.lstrip().startswith(b"{"):
            continue
        if len(line) == MAX_LINE:
            return {"ended": f"its answer is over {MAX_LINE} bytes long"}
        try:
            reply = json.loads(line.decode(errors="replace"), parse_int=float)
        except (ValueError, RecursionError):
            return {"error": f"its answer is not JSON: {line[:200].decode(errors='replace')}"}
        if reply.get("error") is not None:
            return {"error": reply["error"]}
        if "result" in reply:
            return {"result": reply["result"]}
        return {"error": f'its answer has neither "result" nor "error": {json.dumps(reply)}'}
    return None


def serve(mailbox: Path, words: list[str]) -> None:
    def reply(message: object) -> None:
        post(mailbox / "reply", json.dumps(message))

    os.chdir(mailbox / "work")
    reading, writing = os.pipe()
    try:
        program = subprocess.Popen(
            words, stdin=reading, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
    except OSError as error:
        return reply({"error": f"cannot run {words[0]}: {error.strerror}"})
    assert program.stdout
    assert program.stderr
    errors = program.stderr
    last_words: deque[bytes] = deque(maxlen=1)
    lines = filter(bytes.strip, iter(lambda: errors.readline(300), b""))
    (listener := Thread(target=last_words.extend, args=[lines], daemon=True)).start()
    reply({})
    with open(writing, "wb") as input_:
        for count, request in enumerate(requests(mailbox)):
            with suppress(OSError):  # if the program is gone, its output will show it
                input_.write(line := request.encode() + b"\n")
                input_.flush()
            if (answered := answer(program.stdout)) is None:
                break
            if not count:
                os.close(reading)
            reply(answered)
        with suppress(OSError):
            input_.close()
    message = f"its process ended with status {program.wait()}"
    listener.join(0.2)
    message = ": ".join([message, *(x.decode(errors="replace").strip() for x in last_words)])
    # A program that ends before it reads anything has not started, whatever the case.
    is_unread = not count and os.read(reading, 100) == line[:100]
    reply({"unloadable" if is_unread else "ended": message})


if __name__ == "__main__":
    serve(Path(os.environ["HAHMO_MAILBOX"]), json.loads(os.environ["HAHMO_COMMAND"]))
