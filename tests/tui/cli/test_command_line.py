import os
import subprocess
import sys

import pytest

from tests.benchmarks.keylag import Terminal
from tests.support import LINREG, cli, table_text
from tui.testing import screen
from tui.workbench.scene import Workbench


@pytest.mark.parametrize(
    ("table", "words", "says"),
    [
        (None, ["nowhere.csv"], "no such file"),
        (None, ["mtcar"], "Did you mean mtcars?"),
        (None, ["mtcars", "-x", "weight"], "no column “weight”"),
        (None, ["mtcars", "-x", "40"], "from 1 to 12"),
        (None, ["mtcars", "--slope", "1e308"], "finite"),
        (None, ["mtcars", "--intercept", "1e300"], "too far"),
        (None, ["mtcars", "--keys", "rihgt"], "not a key"),
        (None, ["mtcars", "--size", "9999x9"], "size"),
        ("a,b\nx,y\nz,w\n", [], "no numeric columns"),
        ("x,y\n1,2\n", [], "only one row"),
        ("x,y\n1,2\n1,3\n1,5\n", [], "x is constant"),
        ("x,y\ninf,2\n-inf,3\n1,5\n", [], "x is infinite"),
    ],
)
def test_bad_input_names_its_cause(table, words, says, write):
    result = cli("screen", *([write(table)] if table else []), *words)
    assert (result.status, result.out) == (1, "")
    assert says in result.err


def test_a_pair_chosen_for_the_user_is_named(write):
    path = write(table_text(id=range(1, 7), name="abcdef", height=[1, 5, 2, 7, 3, 3], mass=[2, 9, 4, 8, 1, 5]))
    assert "Fitting mass ~ height" in cli("fit", path).err
    assert cli("fit", path, "-x", "4", "-y", "HEIGHT", "--json").json["formula"] == "height ~ mass"


def test_predicting_from_a_file_and_typed_points(write):
    result = cli("predict", "mtcars", "--at", "3", "--new", write("WT\n3\n9\n"), "--json")
    assert [round(row["fit"], 4) for row in result.json] == [21.2517, 21.2517, -10.8151]
    assert "Extrapolating at 1 point" in result.err


@pytest.mark.parametrize(
    "words",
    [["fit", "mtcars"], ["rows", "penguins"], ["predict", "mtcars", "--at", "3"], ["solve", "cars"], ["--help"]],
)
def test_the_shell_commands_import_no_terminal_library_nor_pandas(words):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tui", *words], capture_output=True, text=True, check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"textual", "rich", "plotext", "pandas"}


def test_screens_are_the_same_bytes_whatever_the_environment():
    words = ["--keys", "left p s x", "--svg"]
    odd = {
        **os.environ,
        "NO_COLOR": "1",
        "TERM": "dumb",
        "LC_ALL": "C",
        "COLUMNS": "20",
        "TEXTUAL_THEME": "nord",
        "TEXTUAL_FILTERS": "dim",
        "PYTHONHASHSEED": "7",
    }
    assert (
        subprocess.run([LINREG, "screen", *words], capture_output=True, env=odd).stdout.decode()
        == cli("screen", *words).out
    )


def test_screen_fails_if_the_app_does(monkeypatch):
    monkeypatch.setattr(Workbench, "on_key", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        screen(keys="s")


def test_dialogs_take_editing_keys_and_completion():
    assert "mpg ~ wt + disp" in screen(keys="f end ' + dix' backspace tab enter", size=(120, 30))


def test_a_closed_pipe_and_a_full_disk_end_cleanly(write):
    path = write(table_text(x=range(20_000), y=[k % 7 for k in range(20_000)]))
    assert subprocess.run(f"{LINREG} rows {path} | head -1", shell=True, capture_output=True).stderr == b""
    if os.path.exists("/dev/full"):
        full = subprocess.run(f"{LINREG} fit mtcars >/dev/full", shell=True, capture_output=True, text=True)
        assert (full.returncode, full.stderr) == (1, "linreg: No space left on device.\n")


def test_version():
    assert cli("--version").out.startswith("linreg 0.")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("p", ["penguins", "plants.csv", "predict"]),
        ("fit mt", ["mtcars"]),
        ("lesson run best", ["best-line"]),
        ("serve --lesson how", ["how-sure"]),
        ("teach --gra", ["--gradebook"]),
    ],
)
def test_bash_completes_commands_files_samples_and_lessons(typed, offered, write):
    script = f'COMP_WORDS=(linreg {typed}); COMP_CWORD={len(typed.split())}; _shtab_linreg; echo "${{COMPREPLY[@]}}"'
    command = ["bash", "-c", cli("completion", "bash").out + script]
    found = subprocess.run(command, cwd=write("", "plants.csv").parent, capture_output=True, text=True)
    assert sorted(found.stdout.split()) == offered


def test_pins_that_were_never_saved_outlive_quitting(tmp_path):
    with Terminal(["sh", "-c", f"{LINREG} cars; sleep 60"], 200, 24) as terminal:
        terminal.wait_for("SSE")
        terminal.press("e-17 + 4x\rpq")
        terminal.wait_for("To go on with this work")
    (kept,) = (tmp_path / "state" / "linreg" / "unsaved").iterdir()
    assert kept.stat().st_mode & 0o077 == 0
    assert "◆ A" in cli("screen", kept).out


def test_the_installed_command_on_a_real_terminal_with_piped_data(write):
    path = write(table_text(x=[1, 2, 4], y=[2, 3, 8]))
    with Terminal(["sh", "-c", f"cat {path} | {LINREG} -; echo status $?; stty -a; sleep 60"], 80, 24) as terminal:
        terminal.wait_for("SSE")
        terminal.press("e1 + 3x\x7f\x7f2x\rp")  # in one burst, as over a slow link
        terminal.wait_for(r"◆ A +2.0000 +1.0000 +6.000")
        os.write(terminal._fd, b"\xe9s")  # after a byte that is not UTF-8
        terminal.wait_for(r"yours +2.0714 +−0.5000")
        assert terminal.drain(first=0.3, quiet=0.3)[0] + terminal.drain(first=0.3, quiet=0.3)[0] < 4000
        assert terminal.drain(first=0.5, quiet=0.5)[0] == 0
        terminal.press("\x03")
        terminal.wait_for(r"status 0[\s\S]* icanon")
