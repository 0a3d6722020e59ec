"""`linreg completion`."""

from argparse import Namespace

import shtab

from linreg_core.data.samples import SAMPLES
from linreg_core.lessons.reading import bundled
from tui.cli.arguments import completion_parser
from tui.terminal.patches import SHTAB_DATA_FIRST

# Shell functions that complete to files and to the given words.
_FUNCTIONS = {
    "bash": '_linreg_{name}_files() {{ compgen -f -W "{words}" -- "$1"; }}',
    "zsh": "_linreg_{name}_files() {{ _files; compadd {words}; }}",
}


def run(arguments: Namespace) -> None:
    template = _FUNCTIONS.get(arguments.shell, "")
    known = {"samples": list(SAMPLES), "lessons": list(bundled())}
    functions = [template.format(name=name, words=" ".join(words)) for name, words in known.items()]
    preamble = "\n".join([*functions, SHTAB_DATA_FIRST.get(arguments.shell, "")])
    print(shtab.complete(completion_parser(), arguments.shell, preamble=preamble))
