"""Whatever JSON comes, `compute` answers or refuses it. HAHMO_INPUTS sets how many are tried."""

import json
import os
import signal
import sys
from io import BytesIO, TextIOWrapper
from random import Random

import pytest

from hahmo.cli import main
from hahmo.crosscheck.answers import ANSWERS

INPUTS = int(os.environ.get("HAHMO_INPUTS", 1440))
CPU_SECONDS = 30  # for one input

EXTREME = [0, -0.0, -1, 2, 0.5, 5e-324, 1e-300, 1e-17, 1 - 2**-53, 1e9, 2**63, 1e154, -1e308]
EXTREME += [1.7976931348623157e308, 10**400, "1/3", "-7/1000003", "1e-400", "1e400", "0e999999999"]
LONG = ["1e9999", "-1e-9999", "1e-9999", "0." + "142857" * 1500, f"1/{3**8000}"]
WRONG = [None, True, "", "x", "\n\x1b\ud800", "1/0", "NaN", "sNaN", "-Infinity", "1e999999999", {}]
WRONG += ["equal", "\N{ARABIC-INDIC DIGIT THREE}", "1_0", float("nan"), float("inf"), [], [[]]]


def arbitrary(random, depth=3):
    if not depth or random.random() < 0.4:
        return random.choice(random.choice([EXTREME, WRONG]))
    items = [arbitrary(random, depth - 1) for _ in range(random.randrange(4))]
    return dict(zip("Xy\n", items, strict=False)) if random.random() < 0.1 else items


def nearly_valid(random, answer):
    """Arguments of the right shapes, with some extreme numbers."""
    d, c, share = random.randint(1, 3), random.choice([1, 2, 2, 2, 3]), random.choice([0, 0.1, 0.5])
    n = c * random.randint(1, d + 2)

    def number(plain):
        pool = LONG if random.random() < 0.01 else EXTREME
        return random.choice(pool) if random.random() < share else plain

    def array(*shape):
        if shape:
            return [array(*shape[1:]) for _ in range(shape[0])]
        return number(random.choice([random.randint(-3, 3), random.gauss(0, 1)]))

    def shares():
        return random.choice([[f"1/{c}"] * c, [1 / c] * c, [1.0] + [5e-324] * (c - 1)])

    def cov():
        return [[number(2) if i == j else 0.5 for j in range(d)] for i in range(d)]

    def labels():
        names = random.choice([[0, 1, 2], ["a", "\n", ""], [-(10**400), 0, 2**63]])
        return names[:c] * (n // c)

    makers = {
        "X A": lambda: array(n, d),
        "Q means centres": lambda: array(c, d),
        "x mean a": lambda: array(d),
        "b": lambda: array(n if "A" in answer.arguments else d),
        "y true predicted": labels,
        "priors weights posteriors": shares,
        "likelihoods": lambda: [number(1) for _ in range(c)],
        "loss": lambda: array(d, c),
        "cov": cov,
        "covs": lambda: [cov() for _ in range(c)],
        "q": lambda: [[number(0.3) for _ in range(d)] for _ in range(c)],
        "prior q1 q2 h ridge": lambda: number(random.random()),
        "d k p limit": lambda: number(random.randint(1, n)),
        "values": lambda: array(n),
        "edges": lambda: [number(-1), 0, number(1)],
    }
    makers = {name: make for names, make in makers.items() for name in names.split()}
    if "q" in answer.arguments.split():
        makers["x"] = lambda: [random.randrange(2) for _ in range(d)]
    # A perceptron's own limit is some seconds of steps.
    options = [x for x in answer.options if x == "limit" or random.random() < 0.3]
    return {name: makers[name]() for name in [*answer.arguments.split(), *options]}


def a_line(random, answer):
    arguments, chance = nearly_valid(random, answer), random.random()
    if chance < 0.25:
        arguments[random.choice([*arguments, "other"])] = arbitrary(random)
    line = json.dumps(arbitrary(random) if chance > 0.95 else arguments).encode()
    if 0.9 < chance < 0.95:
        place = random.randrange(len(line))
        line = line[:place] + random.randbytes(1).replace(b"\n", b"") + line[place + 1 :]
    return line


@pytest.fixture
def restart_clock():
    def hang(*_):
        pytest.fail(f"no answer in {CPU_SECONDS} s of CPU time")

    digits, handler = sys.get_int_max_str_digits(), signal.signal(signal.SIGPROF, hang)
    yield lambda: signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, handler)
    sys.set_int_max_str_digits(digits)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer of CPU time")
@pytest.mark.parametrize("operation", ANSWERS)
def test_each_line_gets_a_result_or_an_error(operation, restart_clock, monkeypatch, capsys):
    random, kinds = Random(operation), set()

    def lines(count):
        for _ in range(count):
            restart_clock()
            yield (line := a_line(random, ANSWERS[operation]))
            [reply] = capsys.readouterr().out.splitlines()
            kind = next(iter(json.loads(reply, parse_constant=pytest.fail)))
            assert kind in ("result", "error"), line
            kinds.add(kind)

    class Input(BytesIO):
        def readline(self, _):
            return next(self.lines, b"")

    tenth = -(-INPUTS // len(ANSWERS) // 10)
    for options, count in ([], 8 * tenth), (["--exact"], tenth), (["--digits=30"], tenth):
        source = Input()
        source.lines = lines(count)
        monkeypatch.setattr(sys, "stdin", TextIOWrapper(source))
        assert main(["compute", operation, *options]) in (0, 2)
        assert capsys.readouterr() == ("", "")
    assert kinds == {"result", "error"}
