"""`linreg completion`."""

from argparse import Namespace

import shtab

from linreg_core.data.samples import SAMPLES
from linreg_core.lessons.reading import bundled
from tui.cli.arguments import whole_parser

# Each offers files, and these words too.
_FUNCTIONS = {
    "bash": '_linreg_{name}_files() {{ compgen -f -W "{words}" -- "$1"; }}',
    "zsh": "_linreg_{name}_files() {{ _files; compadd {words}; }}",
}
# The first word may be data as well as a command, which argparse has no way to say.
_DATA_FIRST = {
    "bash": "_shtab_linreg_pos_0_COMPGEN=_linreg_samples_files",
    "zsh": "_linreg_first() { _shtab_linreg_commands; _linreg_samples_files; }\n"
    "_shtab_linreg_options+=(': :_linreg_first' '*::: :->linreg'); _shtab_linreg_defaults_added=1",
}


def run(arguments: Namespace) -> None:
    template = _FUNCTIONS.get(arguments.shell, "")
    known = {"samples": list(SAMPLES), "lessons": list(bundled())}
    functions = [template.format(name=name, words=" ".join(words)) for name, words in known.items()]
    preamble = "\n".join([*functions, _DATA_FIRST.get(arguments.shell, "")])
    print(shtab.complete(whole_parser(), arguments.shell, preamble=preamble))
