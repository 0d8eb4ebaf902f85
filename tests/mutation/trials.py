"""Running collected tests against changed functions, each time in a forked process."""

import builtins
import mmap
import os
import resource
import signal
import time
from collections import defaultdict

import pytest
from _pytest.tmpdir import tmppath_result_key

KILLED, SURVIVED, OUT_OF_BOUNDS = OUTCOMES = "killed", "survived", "out of time or memory"
SLOWDOWN, GRACE = 5, 0.5  # a test may take 5 times its own CPU time, and half a second more
MEMORY = 2 * 2**30


class Suite:
    """Runs each test once, to learn what it costs and which of the functions it reaches."""

    def __init__(self, tests, functions):
        self.seconds, self.reaching = {}, defaultdict(list)
        builtins.reached_functions = reached = set()
        for function in functions:
            function.become(function.source(), f"reached_functions.add({function.name!r})")
        for test in tests:
            reached.clear()
            start = time.process_time()
            try:
                _run(test)
            except pytest.skip.Exception:
                continue
            except (Exception, pytest.fail.Exception) as error:
                pytest.exit(f"{test.nodeid} fails without a mutant: {error}", 1)
            self.seconds[test] = time.process_time() - start
            for name in reached:
                self.reaching[name].append(test)
        for function in functions:
            function.become(function.source())
            self.reaching[function.name].sort(key=self.seconds.get)

    def trial(self, function, source, tests):
        """Return what comes of giving the function this source, and the last test that ran."""
        if not tests:
            return SURVIVED, None
        running = memoryview(mmap.mmap(-1, 4)).cast("i")  # shared with the child
        if not (child := os.fork()):
            try:
                function.become(source)
                os._exit(OUTCOMES.index(self._until_one_fails(tests, running)))
            finally:
                os._exit(len(OUTCOMES))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == -signal.SIGPROF:
            return OUT_OF_BOUNDS, tests[running[0]]
        if status not in range(len(OUTCOMES)):
            pytest.exit(f"The trial itself broke, with status {status}, on\n{source}", 1)
        return OUTCOMES[status], tests[running[0]]

    def _until_one_fails(self, tests, running):
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        for running[0], test in enumerate(tests):
            signal.setitimer(signal.ITIMER_PROF, SLOWDOWN * self.seconds[test] + GRACE)
            try:
                _run(test)
            except MemoryError:
                return OUT_OF_BOUNDS
            except (Exception, pytest.fail.Exception):
                return KILLED
        return SURVIVED


def _run(test):
    """Pytest's protocol without its reports, which would take longer than most tests."""
    names = dict(test.dtest.globs) if isinstance(test, pytest.DoctestItem) else None
    test._initrequest()  # lets it run again
    test.stash[tmppath_result_key] = {}  # where tmp_path looks for the reports
    try:
        test.ihook.pytest_runtest_setup(item=test)
        test.runtest()
    finally:
        test.ihook.pytest_runtest_teardown(item=test, nextitem=None)
        if names:  # doctest has cleared them
            test.dtest.globs = names
