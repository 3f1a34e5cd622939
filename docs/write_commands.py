"""Write the command reference from the commands themselves: python docs/write_commands.py"""

from pathlib import Path

from sqlmine.cli import options, source_options
from sqlmine.cli.main import COMMANDS, sqlmine
from sqlmine.jobs.vocabulary import COMMANDS as FUNCTIONS

SHARED = {
    "Reading": source_options.reading.options,
    "Baskets": [o for o in source_options.basket_reading.options if o not in source_options.reading.options],
    "Output": options.output.options,
    "Connection": options.connection.options,
}
INTRODUCTION = """# Commands

`sqlmine COMMAND SOURCE`, where SOURCE is a file, folder or glob if one exists, and otherwise a table, view or
`SELECT` in `--db`. Each command is one Python function, and each flag is its keyword with dashes.
`sqlmine --version` prints the version.

For completion, add the line for your shell to its start-up file:

```text
eval "$(_SQLMINE_COMPLETE=bash_source sqlmine)"
eval "$(_SQLMINE_COMPLETE=zsh_source sqlmine)"
_SQLMINE_COMPLETE=fish_source sqlmine | source
```
"""


def table(flags):
    def row(flag):
        choices = getattr(flag.type, "choices", None)
        value = "|".join(choices) if choices else flag.metavar or ""
        usage = f"{', '.join(flag.opts + flag.secondary_opts)} {value}".strip().replace("|", "\\|")
        return f"| `{usage}` | {flag.help} |\n"

    return "\n| Flag | Meaning |\n|---|---|\n" + "".join(map(row, flags))


def section(name):
    command = sqlmine.get_command(None, name)
    flags = [flag for flag in command.params if flag.opts[0].startswith("--")]
    groups = [title for title, group in SHARED.items() if all(flag in flags for flag in group)]
    own = [flag for flag in flags if not any(flag in SHARED[title] for title in groups)]
    function = FUNCTIONS[name].function_name if name in FUNCTIONS else "run_job"
    links = ", ".join(f"[{title.lower()}](#{title.lower()})" for title in groups)
    also = f" It also takes the flags for {links}." if groups else ""
    return f"\n## sqlmine {name}\n\n{command.help.splitlines()[0]} In Python, `{function}`.{also}\n{table(own)}"


def reference():
    shared = "".join(f"\n## {title}\n{table(flags)}" for title, flags in SHARED.items())
    return INTRODUCTION + "".join(map(section, COMMANDS)) + shared


if __name__ == "__main__":
    Path(__file__).with_name("commands.md").write_text(reference())
