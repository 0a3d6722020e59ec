"""Every subcommand's arguments and options."""

import argparse
import re
from typing import Any

from tui.framework.read_options import Parser, add_read_options, count
from tui.terminal.patches import SHTAB_FILES

_ABOUT = "See, feel and trust a least-squares line. With no command, opens the app."
_COMMANDS = {
    "screen": "press keys in the app, headless, and print the screen",
    "fit": "the summary, with confidence intervals",
    "compare": "models side by side, with nested F tests",
    "predict": "predictions, with both intervals",
    "rows": "CSV of each row's fit, residual, leverage and influence",
    "solve": "four methods side by side",
    "export": "write an HTML report, or an R or Python script",
    "lesson": "list, run or check lessons",
    "serve": "run a classroom over SSH",
    "teach": "the classroom's dashboard and records",
    "completion": "print a script for bash, zsh or tcsh to complete these words",
}
_MAY_TAKE_A_MINUS = ("--start", "--slope", "--intercept", "--at", "--invert", "--missing", "--keys", "--rate", "--test")


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,4})[x×X]([0-9]{1,4})", text)):
        raise argparse.ArgumentTypeError("write it like 100x30")
    return int(found[1]), int(found[2])


def _path(parser: argparse.ArgumentParser, *names: str, words: str = "", **settings: Any) -> None:
    """Adds an argument that the shell completes to files, and to the `words` ("samples" or "lessons") if given."""
    functions = dict.fromkeys(("bash", "zsh"), f"_linreg_{words}_files") if words else {}
    vars(parser.add_argument(*names, **settings))["complete"] = SHTAB_FILES | functions


def _add_model_arguments(parser: argparse.ArgumentParser, needs_data: bool = True) -> None:
    about = "a file, saved work, - for standard input, or a sample such as mtcars or penguins"
    _path(parser, "data", words="samples", metavar="DATA", nargs=None if needs_data else "?", help=about)
    parser.add_argument("model", metavar="MODEL", nargs="?", help='a formula, such as "mpg ~ wt + hp"')
    parser.add_argument("-x", metavar="COL", help="the predictor, by name or 1-based position")
    parser.add_argument("-y", metavar="COL", help="the response")
    parser.add_argument("--where", metavar="TEST", default="", help='the rows to use, such as "year == 2016"')
    parser.add_argument("--weights", metavar="EXPR", help="weight the rows by a column, or an expression such as 1/x^2")
    parser.add_argument("--se", metavar="KIND", help="standard errors: classical (default), hc0 to hc3, or hac")
    parser.add_argument("--cluster", metavar="COL", help="cluster the standard errors by this column")
    parser.add_argument("--lags", type=count, metavar="L", help="for --se hac (default: Newey and West's choice)")
    add_read_options(parser)


def _add_appearance(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="for fonts without braille")
    parser.add_argument("--theme", choices=("dark", "light"))


def add_scene_arguments(parser: argparse.ArgumentParser) -> None:
    _add_model_arguments(parser, needs_data=False)
    parser.add_argument("--slope", type=float, metavar="A", help="start from this line, not the flat one")
    parser.add_argument("--intercept", type=float, metavar="B")
    _path(parser, "--lesson", words="lessons", metavar="L", help="a lesson's name or file")
    _add_appearance(parser)


def _add_results(parser: argparse.ArgumentParser, level: bool = True) -> None:
    _add_model_arguments(parser)
    if level:
        parser.add_argument("--level", type=float, default=0.95, help="of the intervals (default 0.95)")
    parser.add_argument("--json", action="store_true", help="full precision, with null for what is undefined")


def _add_command(name: str, parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=name)
    match name:
        case "screen":
            add_scene_arguments(parser)
            parser.add_argument("--keys", default="", help="""such as "right right s" or "e '40 - 5*wt' enter\"""")
            parser.add_argument("--size", type=_size, default=(100, 30), metavar="WxH", help="default 100x30")
            parser.add_argument("--svg", action="store_true", help="a picture, not text")
        case "fit":
            _add_results(parser)
            parser.add_argument("--test", action="append", default=[], metavar="'a = b, c = 0'", help="may repeat")
            parser.add_argument("--by", metavar="COL", help="fit each group, and show the slopes side by side")
            parser.add_argument("--sequential", action="store_true", help="test each term after those before it")
        case "compare":
            _add_results(parser)
            parser.add_argument("others", metavar="MODEL", nargs="*", help='more, or updates such as ". ~ . - hp"')
            _path(parser, "--to", metavar="FILE", help="write the table, ending in .md, .tex, .html or .csv")
            parser.add_argument("--force", action="store_true", help="replace the file if it is there")
        case "predict":
            _add_results(parser)
            parser.add_argument("--at", action="append", default=[], metavar="wt=3,hp=120", help="a point; may repeat")
            parser.add_argument("--invert", action="append", default=[], metavar="Y", help="the x at which y is Y")
            _path(parser, "--new", metavar="FILE", help="a table of points")
        case "rows":
            _add_model_arguments(parser)
            parser.add_argument("--dropped", action="store_true", help="list the rows left out, and why, instead")
        case "solve":
            _add_results(parser, level=False)
            parser.add_argument("--start", metavar="B0,B1", help="of gradient descent, intercept first (default zeros)")
            parser.add_argument("--rate", type=float, help="given one, descent runs on raw x")
            parser.add_argument("--steps", type=count, help="default: until it converges")
            parser.add_argument("--standardise", action=argparse.BooleanOptionalAction, help="x, for the descent")
        case "export":
            _add_model_arguments(parser)
            _path(parser, "--to", required=True, metavar="FILE", help="ending in .html, .R, .py or .csv")
            parser.add_argument("--force", action="store_true", help="replace the file if it is there")
        case "lesson":
            _add_lesson(parser)
        case "serve":
            _add_serve(parser)
        case "teach":
            _add_teach(parser)
        case "completion":
            parser.add_argument("shell", choices=list(SHTAB_FILES))


def _add_lesson(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="the bundled lessons").add_argument("--json", action="store_true")
    taking = actions.add_parser("run", help="take a lesson, from where you left off")
    checking = actions.add_parser("check", help="find a lesson's mistakes, and play it through")
    for each in (taking, checking):
        _path(each, "lesson", words="lessons", metavar="NAME_OR_FILE")
    taking.add_argument("--restart", action="store_true", help="forget your progress in it")
    _add_appearance(taking)


def _add_serve(parser: argparse.ArgumentParser) -> None:
    _add_model_arguments(parser, needs_data=False)
    _path(parser, "--lesson", words="lessons", metavar="L", help="a lesson's name or file")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; 0.0.0.0 opens it to the room")
    parser.add_argument("--port", type=count, default=2222, help="default 2222; 0 takes any free one")
    parser.add_argument("--code", help="the class code (default: a random one, kept in --dir)")
    _path(parser, "--roster", metavar="FILE", help="a name on each line: only they may join, each by a personal code")
    parser.add_argument("--seats", type=count, default=150, metavar="N", help="the most at once (default 150)")
    _path(parser, "--dir", default="linreg-class", metavar="D", help="where the class is kept (default linreg-class)")
    parser.add_argument("--ascii", action="store_true", help="for every seat")


def _add_teach(parser: argparse.ArgumentParser) -> None:
    _path(parser, "--dir", default="linreg-class", metavar="D", help="where the class is kept (default linreg-class)")
    _add_appearance(parser)
    instead = parser.add_argument_group("instead of the dashboard").add_mutually_exclusive_group()
    instead.add_argument("--gradebook", nargs="?", const="-", metavar="FILE", help="write the gradebook as CSV")
    instead.add_argument("--codes", action="store_true", help="print each student's personal code as CSV")
    instead.add_argument("--reset", metavar="NAME", help="give a student a new personal code")
    instead.add_argument("--delete", action="store_true", help="delete the class's records")
    parser.add_argument("--force", action="store_true", help="replace or delete without asking")


def _app_parser() -> Parser:
    listing = "commands:\n" + "\n".join(f"  {name:12}{about}" for name, about in _COMMANDS.items())
    parser = Parser(
        prog="linreg",
        usage="linreg [DATA] [MODEL] [options]\n       linreg COMMAND … (see linreg COMMAND --help)",
        description=f"{_ABOUT}\n\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "-V",
        "--version",
        dest="command",
        action="store_const",
        const="version",
        default="app",
        help="print the version",
    )
    add_scene_arguments(parser)
    return parser


def completion_parser() -> Parser:
    """For shell completion: every command as a subparser. `parse` cannot use it, since DATA would clash with them."""
    parser = Parser(prog="linreg", description=_ABOUT)
    parser.add_argument("--version", action="store_true")
    _add_appearance(parser)
    commands = parser.add_subparsers()
    for name, about in _COMMANDS.items():
        _add_command(name, commands.add_parser(name, help=about))
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    # argparse takes a value such as -1,2 or -1e-3 for an option, unless it is joined to its own.
    joined: list[str] = []
    for word in words:
        takes_it = joined and joined[-1] in _MAY_TAKE_A_MINUS
        joined[-1:] = [f"{joined[-1]}={word}"] if takes_it else [*joined[-1:], word]
    if not joined or joined[0] not in _COMMANDS:
        return _app_parser().parse_intermixed_args(joined)
    name, *rest = joined
    parser = Parser(prog=f"linreg {name}", description=f"{_COMMANDS[name][0].upper()}{_COMMANDS[name][1:]}.")
    _add_command(name, parser)
    return parser.parse_args(rest) if name == "lesson" else parser.parse_intermixed_args(rest)
