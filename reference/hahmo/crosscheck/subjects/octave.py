"""Octave and MATLAB subjects, run by Octave."""

import os
import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from hahmo.crosscheck.arguments import Arguments, axes_of, leaves
from hahmo.crosscheck.subjects.base import Language, Subject, shape
from hahmo.crosscheck.subjects.driven import Driven
from hahmo.crosscheck.subjects.process import DRIVERS, Process
from hahmo.crosscheck.worker import Layout, Outcome

# There is no screen, so these do nothing.
_PLOTTING = """axis bar box cla clf close colorbar colormap contour contourf drawnow figure grid
gscatter hold imagesc legend loglog mesh plot plot3 scatter scatter3 semilogx semilogy shg stairs
stem subplot surf title xlabel xlim ylabel ylim zlabel"""

_FLAGS = re.MULTILINE | re.ASCII
_BLOCK_COMMENT = re.compile(r"^[ \t]*[%#]\{\s*$(?s:.*?)^[ \t]*[%#]\}[ \t]*$", _FLAGS)
_GAP = r"(?:[ \t]|\.\.\..*\n)*"
_OUTPUTS = rf"(?:(?:\[[^\]]*\]|\w+){_GAP}={_GAP})?"
_HEADER = re.compile(
    rf"(?:^|(?<=^1;))[ \t]*function\b{_GAP}{_OUTPUTS}(\w+){_GAP}(\([^)]*\))?",
    _FLAGS,
)
_SETTING = re.compile(r"^(?:pkg\b|addpath\b)[^\r\n]*", _FLAGS)


class Octave(Language):
    title = "Octave"
    first_label = 1
    has_true = True
    containers = ("matrices",)
    transposes = ("{0}'",)
    forms: ClassVar = {
        **dict.fromkeys(["samples", "point", "labels", "series", "weights"], ("{0}'",)),
        "centres": ("{0}'", "num2cell({0}, 2)'", "num2cell({0}', 1)"),
        "covs": ("num2cell({0}, [1 2])(:)'",),
    }
    point = "Q(i, :)"
    each_point = "arrayfun(@(i) {{{0}}}, 1:rows(Q))"
    field = "{0}.{1}"
    item = "{0}{{{1}}}"
    unevaluated = "@() {0}"
    assignment = "{0} = {1};"
    reference = "@{0}"
    continuation = " ..."

    def literal(self, name: str, arguments: Arguments, layout: Layout) -> str:
        value = arguments[name]
        is_column = axes_of(name, arguments) == "n"
        text = _matrix([[x] for x in value] if is_column else value)
        is_single = layout.single and any(isinstance(x, float) for x in leaves(value))
        return f"single({text})" if is_single else text

    def program(self, subject: Subject, layout: Layout, arguments: Arguments, fits: bool) -> str:
        assert isinstance(subject, InOctave)
        *lines, call = super().program(subject, layout, arguments, fits).split("\n")
        outputs = subject.several_outputs(layout, arguments)
        return "\n".join([*lines, f"[{', '.join(outputs)}] = {call}" if outputs else call])


def _matrix(value: Any) -> str:
    match len(shape(value)):
        case 0:
            return repr(value).replace("inf", "Inf").replace("nan", "NaN")
        case 1:
            return _matrix([value])
        case 2:
            return "[" + "; ".join(", ".join(map(_matrix, row)) for row in value) + "]"
    return f"cat(3, {', '.join(map(_matrix, value))})"


class Function(NamedTuple):
    parameters: list[str]
    text: str  # up to the next function: in a function's file, Octave ignores what follows its end


class InOctave(Driven):
    language: Language = Octave()

    def start(self, process: Process) -> None:
        octave = self.interpreter(
            "octave-cli", "GNU Octave, as in `apt install octave` or `brew install octave`"
        )
        own, plotting = process.mailbox / "functions", process.mailbox / "plotting"
        own.mkdir()
        plotting.mkdir()
        for name in _PLOTTING.split():
            (plotting / f"{name}.m").write_text(
                f"function varargout = {name}(varargin)\n  varargout = cell(1, nargout);\nend\n"
            )
        setup = self._unpack(own) if self.source else []
        folders = [own, self.path.parent, plotting] if self.source else [plotting]
        words = [octave, "--norc", "--quiet", "--no-history", "--path", str(DRIVERS)]
        words += ["--eval", "hahmo_driver"]
        process.start(words, process.work, folders=os.pathsep.join(map(str, folders)))
        process.send("\n".join([*setup, f"result = hahmo_outputs({_quoted(self.name)});"]))
        greeting = self.greeting(process)
        self._note_packages(greeting)
        self.outputs = int(greeting["result"])
        later = range(2, min(self.outputs, 4) + 1)
        self.calls = ["f({0})", *(f"nthargout({i}, f, {{0}})" for i in later)]

    def request(self, layout: Layout, arguments: Arguments) -> str:
        lines = [f"f = @{self.name};", *self.language.assignments(arguments, layout)]
        if outputs := self.several_outputs(layout, arguments):
            names = ", ".join(outputs)
            return "\n".join(
                [*lines, f"[{names}] = {layout.expression};", f"result = {{{names}}};"]
            )
        return "\n".join([*lines, f"result = {layout.expression};"])

    def several_outputs(self, layout: Layout, arguments: Arguments) -> list[str]:
        """An EM step has three results, which a function may give as that many outputs."""
        is_step = {"X", "covs"} <= arguments.keys() and re.fullmatch(r"f\(.*\)", layout.expression)
        return [f"out{i + 1}" for i in range(self.outputs)] if is_step and self.outputs > 2 else []

    def outcome(self, reply: Any, layout: Layout) -> Outcome:
        self._note_packages(reply)
        return super().outcome(reply, layout)

    def _note_packages(self, reply: Any) -> None:
        if "package" in reply and (line := f"pkg load {reply['package']}") not in self.imports:
            self.imports.append(line)

    def _unpack(self, own: Path) -> list[str]:
        """Give the functions files of their own, where Octave could not call them as they are.

        So a script's work is left undone, and `clear all` erases nothing. Return the code to run.
        """
        data = self.path.read_bytes().removeprefix(BOM_UTF8)
        text = _BLOCK_COMMENT.sub("", re.sub("\r\n?", "\n", data.decode("latin-1")))
        functions = _functions(text)
        is_script = not re.match(r"(?:\s|[%#].*\n)*+function\b", text)
        stem, first = self.path.stem, next(iter(functions), "")
        is_callable = not is_script and re.fullmatch(r"[A-Za-z]\w*", stem, re.ASCII)
        if functions and not is_script:
            main = functions.pop(first)._replace(text=text)
            if is_callable and self.name != first:
                first = stem  # as Octave names it, whatever its header says
            functions = {first: main} | {k: v for k, v in functions.items() if k != first}
            self.name = self.name or (first if main.parameters else "")
        self.choose({name: function.parameters for name, function in functions.items()})
        if is_callable and self.name == stem:
            folder = Path(self.source).parent
            self.imports = self.imports or [f"addpath({_quoted(folder)});"] * bool(folder.parts)
            return []
        self.imports = self.imports or [f"source({_quoted(self.source)});"]
        for name, function in functions.items():
            (own / f"{name}.m").write_bytes(function.text.encode("latin-1"))
        lines = []
        if settings := _SETTING.findall(data.decode(errors="replace")):
            quoted = ", ".join(map(_quoted, [self.path.parent, *settings]))
            lines.append(f"hahmo_settings({quoted});")
        if is_script and re.search(r"^\s*global\b", text, _FLAGS):  # its functions need its work
            lines.append(f"evalin('base', {_quoted(f'source({_quoted(self.path)})')}, '');")
        return lines


def _functions(text: str) -> dict[str, Function]:
    headers = list(_HEADER.finditer(text))
    ends = [header.start() for header in headers[1:]] + [len(text)]
    return {
        header[1]: Function(_names(header[2]), text[header.start() : end])
        for header, end in zip(headers, ends, strict=False)
    }


def _names(text: str | None) -> list[str]:
    return re.findall(r"[(,][\s.]*([\w~]+)", text or "")


def _quoted(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
