import subprocess
import sys

# The importing thread is held up, so the data is sure to be read first.
SCRIPT = """
import sys, threading, time
from tui.cli.arguments import parse
from tui.cli.importing import importing_in_background
from tui.cli.opening import scene_from
from tui.workbench.state.host import Host

class Watcher:
    def find_spec(self, name, *_):
        if name == "colorsys":
            time.sleep(0.5)
        if name.startswith("tui.workbench.commands"):
            print(threading.current_thread() is threading.main_thread())

sys.modules.pop("colorsys", None)
sys.meta_path.insert(0, Watcher())
with importing_in_background("colorsys", "tui.workbench.scene"):
    scene_from(parse(["cars"]), Host())
"""


def test_the_commands_are_imported_by_the_background_thread_alone():
    printed = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stdout
    assert set(printed.split()) == {"False"}
