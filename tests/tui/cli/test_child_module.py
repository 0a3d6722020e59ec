import json
import subprocess
import sys

import psutil
import pytest

from tests.support import LINREG

START = "import os, sys\nfrom tui.cli.child_module import ChildModule\n"


def run(script):
    return subprocess.run([sys.executable, "-c", START + script], capture_output=True, text=True, timeout=30)


def test_the_module_is_imported_and_called_in_another_process():
    script = """
is_child = ChildModule("os").getppid() == os.getpid()
print(is_child, ChildModule("colorsys").rgb_to_hsv(0, 1, 1), "colorsys" in sys.modules)
"""
    assert run(script).stdout == "True (0.5, 1.0, 1) False\n"


def test_a_child_that_was_killed_is_done_without():
    script = """
child = ChildModule("os")
os.kill(pid := child.getpid(), 9)
os.waitpid(pid, 0)
print([child.getpid() == os.getpid() for _ in range(2)])
"""
    result = run(script)
    assert (result.stdout, result.stderr) == ("[True, True]\n", "")


def test_an_error_in_the_child_is_raised_in_the_parent():
    assert "ValueError: math domain error" in run('ChildModule("math").sqrt(-1)').stderr
    assert "No module named 'absent'" in run('ChildModule("absent").sqrt(1)').stderr


def test_the_child_ends_with_a_parent_that_is_killed():
    script = START + 'child = ChildModule("os")\nprint(child.getpid(), flush=True)\nsys.stdin.read()'
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    _, alive = psutil.wait_procs([child], timeout=0.5)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)  # where nothing reaps orphans


def test_the_command_gets_rs_p_values_from_it():
    printed = subprocess.run([LINREG, "fit", "mtcars", "--json"], capture_output=True, check=True).stdout
    assert json.loads(printed)["coefficients"][1]["p_value"] == pytest.approx(1.293959e-10, rel=1e-6)
