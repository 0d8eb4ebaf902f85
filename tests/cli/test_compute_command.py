import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("mean X=[[0.1]] --exact", {"result": ["3602879701896397/36028797018963968"]}),
        ('mean --exact X=[["0.1",2],["1/3",2]]', {"result": ["13/60", "2"]}),
        ('mean X=[["1/3"]]', {"result": [1 / 3]}),
        ("euclidean a=[0,0] b=[1,1] --digits 25", {"result": "1.414213562373095048801689"}),
        ("gaussian-discriminant x=[0] mean=[0] cov=[[1]] prior=0", {"result": "-Infinity"}),
        ("covariance X=[[1e300],[-1e300]]", {"result": [["Infinity"]]}),
        (
            'qda X=[[1],[3],[-1],[-3]] y=["b","b","a","a"] Q=[[0],[1e-300]]',
            {"result": ["a", "b"], "admissible": [["a", "b"], ["b"]]},
        ),
        (
            'qda-posterior X=[[1],[3],[-1],[-3]] y=[9,9,2,2] Q=[[0]] priors=["1/3","2/3"] --exact',
            {"result": [["1/3", "2/3"]]},
        ),
    ],
)
def test_answers(hahmo_command, words, reply):
    done = hahmo_command("compute", *words.split())
    assert (done.returncode, json.loads(done.stdout)) == (0, reply)


def test_each_line_is_answered_at_once_and_a_bad_one_stops_nothing():
    command = [sys.executable, "-m", "hahmo", "compute", "mean"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def ask(line):
            server.stdin.write(line + b"\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())

        assert "not valid JSON" in ask(b"\xff{")["error"]
        assert "object" in ask(b"[1]")["error"]
        assert ask(b'\n{"X": [[1], [2]]}') == {"result": [1.5]}
    assert server.returncode == 2
