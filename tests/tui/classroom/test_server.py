import csv
import os
import shutil
import signal
import sqlite3
import stat
from contextlib import closing

import asyncssh
import psutil
import pytest

from tests.benchmarks.keylag import Terminal
from tests.support import REFERENCE, Driver, cli
from tests.tui.classroom.server import CODE, Server, printed_records, run_async
from tui.classroom.dashboard.scene import Dashboard
from tui.classroom.records.store import Store
from tui.classroom.server.seat_host import SeatHost
from tui.classroom.server.throttle import Throttle
from tui.workbench.commands.lessons import go_to

LESSON = """version = 1
title = "Lab"
data.sample = "mtcars"
[[step]]
text = "Say why."
goal.sentence = true
[[step]]
text = "Fit it."
goal.sse_within = 0.01
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("class") / "class") as running:
        yield running
    assert not (running.folder / "faults.log").read_text()


def dashboard(server):
    return Driver(Dashboard(Store(server.folder)))


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
def test_a_visit_with_openssh(server):
    options = ["-F", "/dev/null", "-oUserKnownHostsFile=/dev/null", "-oPubkeyAuthentication=no", "-oIdentityAgent=none"]
    with Terminal(["ssh", *options, "-p", str(server.port), "olga@127.0.0.1"], 100, 30) as terminal:
        terminal.wait_for("yes/no")
        assert server.banner.partition("SHA256:")[2].split()[0] in terminal.text
        terminal.press("yes\r")
        terminal.wait_for("password:")
        terminal.press(f"{CODE}\r")
        terminal.wait_for("SSE")
        assert server.code_of("olga") in terminal.text
        terminal.press("s")
        terminal.wait_for("yours +−5.3445")


@run_async
async def test_only_the_personal_code_opens_a_name_again_and_the_work_is_there(server):
    async with server.visit("ann") as visit:
        await visit.sees("SSE")
        await visit.sees("749.56", "e40-5*wt\r")
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("ANN")
    async with server.visit("Ann", server.code_of("ann").upper()) as visit:
        await visit.sees("749.56")
        assert "personal code" not in visit.text


@run_async
async def test_a_second_login_takes_over(server):
    async with server.visit("bo") as first:
        await first.sees("SSE")
        await first.sees("332.02", "e33-4*wt\r")
        async with server.visit("bo", server.code_of("bo")) as second:
            await second.sees("332.02")
            assert "taken over" in await first.farewell()


@run_async
async def test_students_get_the_app_and_nothing_else(server, tmp_path):
    attempts = [
        lambda connection: connection.run("id"),
        lambda connection: connection.start_sftp_client(),
        lambda connection: connection.open_connection("127.0.0.1", server.port),
        lambda connection: connection.open_unix_connection(str(tmp_path / "socket")),
        lambda connection: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
        lambda connection: connection.forward_remote_path(str(tmp_path / "a"), str(tmp_path / "b")),
    ]
    for attempt in attempts:
        async with server.connect("cy") as connection:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt(connection)
    async with server.connect("cy") as connection:
        assert "needs a terminal" in (await connection.run()).stdout
    async with server.visit("cy") as visit:  # none of that has claimed the name
        await visit.sees("personal code")
        for keys in ("o", "S", "E", "O", "T", ":export\r\x03", "\x1b[200~a,b\n1,2\n3,5\n\x1b[201~"):
            await visit.sees("Residuals", "r")
            await visit.sees("closed in a classroom|one dataset|instructor chooses", keys.removesuffix("\x03"))
            visit.press("\x03" * keys.endswith("\x03"))
        assert "mtcars" in visit.text


@run_async
async def test_no_agent_is_forwarded(server, tmp_path):
    async with server.connect("di", agent_forwarding=str(tmp_path / "agent")) as connection:
        process = await connection.create_process(term_type="xterm")
        await process.stdout.readuntil("SSE")
        sockets = psutil.Process(server.process.pid).net_connections("unix")
        assert not [each for each in sockets if each.laddr]


@run_async
async def test_resize_mouse_colours_and_the_limit_on_windows(server):
    async with server.visit("ed", term="xterm") as visit:
        await visit.sees("SSE")
        assert b"38;2;" not in visit.received
        assert b"38;5;" not in visit.received
        await visit.sees("◉", "\x1b[<0;5;6M\x1b[<0;5;6m")
        visit.process.change_terminal_size(60, 20)
        await visit.sees("60×20")
        visit.process.change_terminal_size(30, 60_000)
        visit.screen.resize(100, 80)
        await visit.sees("30×100")


@run_async
async def test_a_seat_that_crashes_floods_or_stops_reading_harms_no_other(server):
    async with server.visit("fay") as calm, server.visit("gus") as flooding:
        await calm.sees("SSE")
        await flooding.sees("SSE")
        flooding.press(b"\xff\xfe" + b"tr" * 2_000_000)  # and it never reads again
        async with server.visit("hal") as crashing:
            await crashing.sees("SSE")
            await crashing.sees("◆ A", "p")
            server.newest_seat().kill()
            assert "Traceback" not in await crashing.farewell()
            assert crashing.received.count(b"\x1b[?1049l") == 1
        await calm.sees("278.32 +2.949", "s")
        assert flooding.process.channel.get_write_buffer_size() > 2_000_000
    async with server.visit("hal", server.code_of("hal")) as again:
        await again.sees("◆ A")


@run_async
async def test_a_seat_has_limits_and_none_of_the_servers_sockets(server):
    async with server.visit("ida") as visit:
        await visit.sees("SSE")
        seat = server.newest_seat()
        assert seat.rlimit(psutil.RLIMIT_CPU) == (1800, 1800)
        assert 0 < seat.rlimit(psutil.RLIMIT_DATA)[1] < 8 << 30
        assert not seat.net_connections("inet")


def test_wrong_codes_delay_but_never_lock_out():
    throttle = Throttle()
    for guess in range(20):
        throttle.fail("room", f"name {guess}")
    assert throttle.delay("room", "honest") == 0
    for _ in range(1000):
        throttle.fail("room", "victim")
    assert [throttle.delay(*who) for who in (("room", "honest"), ("room", "victim"), ("elsewhere", "honest"))] == [
        3,
        8,
        0,
    ]


def test_the_records_are_the_owners_alone(server):
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [server.folder, *server.folder.iterdir()]} == {0}
    assert "Only this machine" in server.banner


@run_async
async def test_an_accepted_answer_survives_kill_9_and_ctrl_c_leaves_no_process(tmp_path, write):
    with Server(tmp_path / "class", "--lesson", write(LESSON, "lab.toml")) as server:
        async with server.visit("=jo") as visit:
            await visit.sees("Say why")
            await visit.sees("Noted.", "\r=1+1 is my answer\r")
            for process in [*psutil.Process(server.process.pid).children(recursive=True), server.process]:
                process.kill()
        key = server.banner.partition("SHA256:")[2].split()[0]
    with Server(tmp_path / "class") as server:
        assert key in server.banner
        async with server.visit("=jo", server.code_of("=jo")) as visit:
            await visit.sees("Noted.")
            await visit.sees("better", "h")
            family = psutil.Process(server.process.pid).children(recursive=True)
            os.kill(server.process.pid, signal.SIGINT)
            assert "closed the class" in await visit.farewell()
        assert server.process.wait(20) == 0
        assert not [process for process in family if process.is_running()]
    (row,) = csv.DictReader(cli("teach", "--dir", tmp_path / "class", "--gradebook").out.splitlines())
    assert (row["name"], row["steps_done"], row["step_1_answer"]) == ("'=jo", "1", "'=1+1 is my answer")
    assert float(row["best_sse"]) == pytest.approx(974.85, abs=0.01)


@run_async
async def test_the_dashboard_runs_the_class(tmp_path, write):
    roster = write("name,email\n[b]kim,k@example.org\nlee,l@example.org\n", "roster.csv")
    with Server(tmp_path / "class", "--lesson", write(LESSON, "lab.toml"), "--roster", roster, "--seats", 2) as server:
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect("stranger")
        codes = {row["name"]: row["code"] for row in printed_records(server.folder, "--codes")}
        async with server.visit("[b]kim", codes["[b]kim"]) as kim, server.visit("lee", codes["lee"]) as lee:
            await lee.sees("SSE")
            await kim.sees("SSE")
            await kim.sees("hand is up", "\r[/b] is my answer\rhhp!")
            await lee.sees("rank 2 of 2", "h")
            assert "kim" not in lee.text

            teach = dashboard(server)
            assert "[b]kim        ! help" in teach.text
            assert "mpg = 23.3" in teach.text
            assert "[/b] is my answer" in teach.press("2").text
            assert "2 lines" in teach.press("3").text
            assert "kim" not in teach.text
            assert "★" not in teach.text
            assert "37.285" in teach.press("r").text

            await lee.sees("optimum", "s")
            teach.press("1 s m 'Eyes up' enter g 2 enter")
            await lee.sees(r"Instructor: Eyes up[\s\S]*2/2")
            await lee.sees("locked for now", "s")
            assert "optimum" not in lee.text
            teach.press("p")
            await kim.sees("paused the class")
            teach.press("x y")
            assert "closed your seat" in await kim.farewell()
        async with server.visit("[b]kim", codes["[b]kim"]) as kim:
            assert "closed" in await kim.farewell()
        new_code = cli("teach", "--dir", server.folder, "--reset", "[b]kim").out.strip()
        async with server.visit("[b]kim", new_code) as kim:
            await kim.sees("paused the class")

        assert cli("teach", "--dir", server.folder, "--delete").status == 1
        assert cli("teach", "--dir", server.folder, "--delete", "--force").status == 0
    assert not [path for path in server.folder.iterdir() if b"is my answer" in path.read_bytes()]


@run_async
async def test_a_full_class_says_so_and_each_seat_has_its_own_sample(tmp_path):
    with Server(tmp_path / "class", "--lesson", "how-sure", "--seats", 2) as server:
        async with server.visit("a") as first, server.visit("b") as second:
            await first.sees("yours")
            await second.sees("yours")
            assert first.text.partition("yours")[2][:60] != second.text.partition("yours")[2][:60]
            async with server.visit("c") as third:
                assert "seats are taken" in await third.farewell()
        assert "of the 2 intervals cover it" in " ".join(dashboard(server).press("4 r").text.replace("│", "").split())


def test_records_of_version_1_open(tmp_path):
    (tmp_path / "class").mkdir()
    with closing(sqlite3.connect(tmp_path / "class" / "class.sqlite")) as database:
        database.executescript((REFERENCE / "class-version-1.sql").read_text())
    (row,) = csv.DictReader(cli("teach", "--dir", tmp_path / "class", "--gradebook").out.splitlines())
    assert (row["name"], row["step_1_answer"]) == ("student1", "Heavy cars use more fuel.")


def test_a_best_sse_is_the_students_own_and_outlasts_moving_between_steps(tmp_path):
    store = Store(tmp_path, create=True)
    host = SeatHost(store, store.enrol("ann"), "best-line", None, is_first_visit=False)
    driver = Driver.open("--lesson", "best-line", host=host).press("enter e 40,-5 enter p enter < <")
    host.status = host.status._replace(snap="locked")
    go_to(driver.scene, 10)  # whose set-up is the optimum
    progress = driver.press("r").scene.session.progress
    assert ([round(best.sse, 2) for best in progress.bests], progress.has_snapped) == ([749.56], False)
    assert "278.32" not in driver.text
