"""A file's only function needs no name."""

from contextlib import closing

from hahmo.crosscheck.subjects import open_subject


def test_exceptions_and_records_beside_it_do_not_count(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import enum, typing\n"
        "class Empty(ValueError): ...\n"
        "class Norm(enum.Enum): L1 = 1\n"
        "class Pair(typing.NamedTuple): a: int\n"
        "def distance(a, b): ...\n"
    )
    with closing(open_subject(str(tmp_path / "mine.py"), timeout=30)) as subject:
        subject.load()
        assert subject.name == "distance"
