"""Run the claims of the notes as properties: on hahmo, or on someone's code."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from hahmo.cli import FINDING, OK, refuse
from hahmo.cli.progress import print_over_bar, progress
from hahmo.companion.inventory import INVENTORY
from hahmo.crosscheck.checker import DEFAULT_TIMEOUT
from hahmo.crosscheck.pool import as_they_finish, in_order, require_jobs
from hahmo.crosscheck.reports.replay import option_words
from hahmo.laws import NotJudged, Verdict, law_named, laws
from hahmo.laws import run as run_law
from hahmo.laws.portable.duties import LAWS
from hahmo.laws.portable.examination import examining
from hahmo.laws.running import QUICK_CASES, require_profile
from hahmo.numeric import InvalidInput, counted, require
from hahmo.text import printable, shell_line, to_json

FORMAT = 1


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("ids", metavar="ID", nargs="*", help=f"a claim (default: all); or: {', '.join(LAWS)}")
    add("--on", metavar="SUBJECT", help="as for check: module:name, file.py:name, file.m ...")
    add("--call", metavar="EXPR", help="how to call it, as in 'f(X, y, Q, 3)' or 'f(alpha=2)'")
    add("--cases", metavar="N", type=int, default=QUICK_CASES, help="default: %(default)s")
    add("--seed", type=int, default=0, help="vary the cases (default: 0)")
    add("--jobs", metavar="N", type=int, default=1, help="laws to run at once (default: 1)")
    add(
        "--timeout",
        metavar="S",
        type=float,
        default=DEFAULT_TIMEOUT,
        help="per call of the subject; default: %(default)g",
    )


def run(options: Namespace) -> int:
    require_profile(options.cases, options.seed)
    require_jobs(options.jobs)
    require(options.call is None or options.on is not None, "--call needs a subject: add --on")
    named = list(dict.fromkeys(_known(id, options.on) for id in options.ids))
    profile = {"cases": options.cases, "seed": options.seed}
    one = partial(run_law, on=options.on, call=options.call, timeout=options.timeout, **profile)
    results: list[Verdict] = []
    unjudged: dict[str, str] = {}
    excused: dict[str, str] = {}
    called_as = None

    with ExitStack() as stack:
        if options.on is None:
            ids = named or [id for id in INVENTORY if id in laws()]
        else:
            examination = stack.enter_context(examining(options.on, options.call, options.timeout))
            excused = {} if named else examination.excuses()
            ids = named or [id for id in LAWS if id not in excused]
            called_as = examination.examinee.called_as
            if options.jobs == 1:
                one = partial(examination.run, **profile)
            if not options.json:
                print(printable(f"{options.on}: {examination.examinee.kind}, {called_as}"))
        arrivals = as_they_finish(partial(_outcome, one), ids, options.jobs, _lost)
        outcomes = in_order(stack.enter_context(closing(arrivals)), {})
        for outcome in progress(outcomes, len(ids)):
            if isinstance(outcome, NotJudged):
                unjudged[outcome.law] = outcome.reason
                continue
            outcome.replay = None if outcome else _replay(outcome.law, options)
            results.append(outcome)
            if not options.json:
                print_over_bar(str(outcome))

    if options.json:
        about = {"format": FORMAT, "seed": options.seed, "subject": options.on}
        not_run = [{"law": id, "reason": why} for id, why in (excused | unjudged).items()]
        print(to_json(about | {"called_as": called_as, "results": results, "not_run": not_run}))
    else:
        print(_summary(results, excused, unjudged), flush=True)
    refusals = [refuse(str(NotJudged(*pair))) for pair in unjudged.items()]
    if not ids:
        return refuse("it owes no law. Name one, to run it all the same")
    return max(refusals, default=OK) if all(results) else FINDING


def _known(id: str, on: str | None) -> str:
    id = id.strip().strip("()").lower()
    if on is None and id in INVENTORY and id not in laws() and id not in LAWS:
        kind = INVENTORY[id].kind
        why = "it has no law" if kind == "claim" else f"it is no claim, but of the kind {kind}"
        require(False, f"cannot run {id}: {why}. See: hahmo explain {id}")
    return law_named(id, on_subject=on is not None)


def _outcome(one: Callable[[str], Verdict], id: str) -> Verdict | NotJudged:
    try:
        return one(id)
    except NotJudged as refusal:
        return refusal
    except InvalidInput as error:  # the subject did not load again
        return NotJudged(id, str(error))


def _lost(id: str) -> Verdict | NotJudged:
    return NotJudged(id, "the process that ran it ended")


def _replay(id: str, options: Namespace) -> str:
    usual = {"on": None, "call": None, "cases": QUICK_CASES, "seed": None}
    given = {name: value for name in usual if (value := getattr(options, name)) != usual[name]}
    slow = ["--timeout", f"{options.timeout:g}"] * (options.timeout != DEFAULT_TIMEOUT)
    return shell_line(["hahmo", "laws", id, *option_words(given), *slow])


def _summary(results: list[Verdict], excused: dict[str, str], unjudged: dict[str, str]) -> str:
    failed = [verdict.law for verdict in results if not verdict]
    tally = f"{counted(len(results), 'law')} run: {len(results) - len(failed)} held"
    tally += f", {len(failed)} failed ({', '.join(failed)})" if failed else ""
    tally += f"; {len(unjudged)} could not be judged" if unjudged else ""
    return "\n".join([*(f"NOT RUN  {id}: {why}" for id, why in excused.items()), f"{tally}."])
