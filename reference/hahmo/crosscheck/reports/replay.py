"""The line that repeats a check, for a shell or for Python."""

from typing import Any

from hahmo.text import shell_line


def as_command(operation: str, subject: str, options: dict[str, Any]) -> str:
    words = ["hahmo", "check", operation]
    if "command" not in options:
        words.append(f"./{subject}" if subject.startswith("-") else subject)
    return shell_line(words + option_words(options))


def option_words(options: dict[str, Any]) -> list[str]:
    words: list[str] = []
    for name, value in options.items():
        words += [f"--{name}"] * (value is True)
        for text in map(str, value if isinstance(value, list) else [value] * (value is not True)):
            words += [f"--{name}={text}"] if text.startswith("-") else [f"--{name}", text]
    return words


def as_statement(operation: str, name: str, options: dict[str, Any]) -> str:
    keywords = "".join(f", {key}={value!r}" for key, value in options.items())
    return f"hahmo.check({operation!r}, {name}{keywords})"
