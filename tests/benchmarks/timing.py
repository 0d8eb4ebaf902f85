"""Timing routes to one answer side by side, and printing tables."""

import os
import subprocess
import sys
from math import floor, log10
from resource import RUSAGE_CHILDREN, getrusage
from time import process_time

ROUNDS = 5
ROUND_SECONDS = 0.05


def cpu_time():
    """Of this process and of those that it has waited for."""
    children = getrusage(RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


def seconds(route, loops=1):
    start = cpu_time()
    for _ in range(loops):
        route()
    return (cpu_time() - start) / loops


def race(*routes):
    """The least CPU time of each route. They take turns, so that all meet the same machine."""
    loops = [max(1, int(ROUND_SECONDS / max(seconds(route), 1e-5))) for route in routes]
    rounds = [list(map(seconds, routes, loops)) for _ in range(ROUNDS)]
    return list(map(min, zip(*rounds, strict=True)))


def floats(route):
    """A route's answer, as one list of floats."""

    def flat(x):
        if not hasattr(x, "__iter__"):
            return [float(x)]
        return [number for item in x for number in flat(item)]

    return flat(route())


def output(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode in (0, 1) and not done.stderr, done.stderr  # 1 is a finding
    return done.stdout


def python(*arguments):
    return output(sys.executable, *arguments)


def command(*arguments):
    """Run the installed `hahmo`."""
    return output(os.path.join(os.path.dirname(sys.executable), "hahmo"), *arguments)


def figure(x, digits=2):
    """So many significant digits, with no exponent."""
    places = digits - 1 - floor(log10(x))
    return f"{round(x, places):,.{max(places, 0)}f}"


def ms(time):
    return figure(1000 * time)


def print_table(headings, rows):
    """Headings that end in a colon are of numbers."""
    print("\n| " + " | ".join(heading.rstrip(":") for heading in headings) + " |")
    print("|" + "".join("--:|" if heading.endswith(":") else "---|" for heading in headings))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
