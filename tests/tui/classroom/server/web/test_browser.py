"""The pages in a real Chromium."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support import ROOT
from tests.tui.classroom.lab import LESSON
from tests.tui.classroom.support import CODE, Server
from tests.tui.classroom.web import Relay, link_of
from tests.tui.support import cli
from tui.classroom.server.web.certificate import self_signed

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.browser, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")]
PHONE = {"viewport": {"width": 390, "height": 700}, "device_scale_factor": 2, "is_mobile": True, "has_touch": True}
TERMINAL = "(await import(document.querySelector('script[type=module]').src)).terminal"
SCREEN = f"""async () => {{
    const {{ rows, buffer }} = {TERMINAL};
    return Array.from({{ length: rows }}, (_, y) => buffer.active.getLine(y).translateToString()).join("\\n");
}}"""
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]  # Playwright adds those that keep it off the network
        with closing(playwright.chromium.launch(executable_path=CHROMIUM, args=flags)) as chromium:
            yield chromium


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "lab.toml").write_text(LESSON)
    with Server(folder / "class", "--lesson", folder / "lab.toml", "--web", 0) as running:
        yield running
    assert not (running.folder / "faults.log").read_text()


@contextmanager
def page_at(browser, url, **options):
    """No script may fail, nothing may break the page's policy, and nothing may come from elsewhere."""
    with closing(browser.new_context(**{"viewport": {"width": 900, "height": 560}} | options)) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url)
        yield page
        assert faults == []


def join(page, name, code=CODE):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Code").fill(code)
    with page.expect_navigation():
        page.get_by_role("button", name="Join").click()


def sees(page, pattern):
    deadline = time.monotonic() + 20
    while not (found := re.search(pattern, screen := page.evaluate(SCREEN))):
        assert time.monotonic() < deadline, f"never saw {pattern!r} in:\n{screen}"
        page.wait_for_timeout(50)
    return found


def size(page):
    return tuple(page.evaluate(f"async () => {{ const {{ cols, rows }} = {TERMINAL}; return [cols, rows] }}"))


def position_of(page, pattern):
    """Of the middle of the cell where it starts."""
    box, (columns, rows) = page.locator(".xterm-screen").bounding_box(), size(page)
    row, column = divmod(sees(page, pattern).start(), columns + 1)
    return box["x"] + (column + 0.5) * box["width"] / columns, box["y"] + (row + 0.5) * box["height"] / rows


def violations(page):
    results = Axe().run(page, options={}).response
    assert results["passes"]
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in results["violations"]]


def test_a_visit_from_a_wrong_code_to_signing_out(browser, server):
    name = '<img src=x onerror="f()">'
    with page_at(browser, link_of(server), permissions=["clipboard-write"]) as page:
        join(page, name, "wrong-code")
        expect(page.get_by_role("alert")).to_contain_text("does not open")
        assert page.get_by_label("Name").input_value() == name
        assert "wrong-code" not in page.content()
        join(page, name)
        sees(page, server.code_of(name))
        assert page.locator("h1").inner_text() == name
        assert page.evaluate("document.cookie") == ""
        assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"] * 3

        page.keyboard.press("Enter")
        page.evaluate("navigator.clipboard.writeText('I pasted this, naïvely')")
        page.keyboard.press("Control+v")
        sees(page, "I pasted this, naïvely")
        page.keyboard.press("Enter")
        sees(page, "Noted")
        page.keyboard.press("Enter")
        sees(page, "Fit it")
        page.keyboard.press("ArrowLeft")
        sees(page, "974.85")
        page.reload()
        sees(page, r"(?s)Fit it.*974\.85|974\.85.*Fit it")
        page.keyboard.press("s")
        sees(page, r"yours +−5\.3445")

        before = size(page)
        page.set_viewport_size({"width": 1400, "height": 800})
        sees(page, rf"(?m)^╭.{{{before[0] + 20},}}╮$")
        page.mouse.click(*position_of(page, "Summ"))
        sees(page, r"wt +-5\.3445 +0\.5591")

        page.keyboard.press("q")
        sees(page, "Your seat has closed")
        page.get_by_role("button", name="Open my seat here").click()
        sees(page, "Fit it")
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Code")).to_be_visible()
        assert page.context.cookies() == []
    assert "I pasted this, naïvely" in cli("teach", "--dir", server.folder, "--gradebook").out


def test_a_dropped_link_keeps_a_half_typed_answer_and_a_new_code_ends_the_visit(browser, server):
    port = int(link_of(server).rpartition(":")[2].rstrip("/"))
    with closing(Relay(port)) as relay, page_at(browser, f"http://localhost:{relay.port}/") as page:
        join(page, "bo")
        sees(page, "Say why")
        page.keyboard.type("\nHalf an")
        sees(page, "Half an")
        relay.cut()
        expect(page.get_by_role("status")).to_contain_text("Reconnecting")
        relay.is_down = False
        expect(page.get_by_role("status")).to_be_empty()
        page.keyboard.type(" answer")
        sees(page, "Half an answer")

        relay.cut()
        assert cli("teach", "--dir", server.folder, "--reset", "bo").status == 0
        relay.is_down = False
        expect(page.get_by_label("Code")).to_be_visible()


def test_a_phone(browser, server):
    with page_at(browser, link_of(server), **PHONE) as page:
        join(page, "cy")
        sees(page, "Say why")
        box = page.locator(".xterm-screen").bounding_box()
        assert size(page)[0] >= 80
        assert 350 < box["width"] <= 390
        for button in page.locator("#keys > *").all():
            expect(button).to_be_in_viewport(ratio=1)

        page.get_by_role("button", name="enter").tap()
        for text in ("teh", "the cars are heavy"):  # as a keyboard corrects a word
            page.get_by_label("Type keys").fill(text)
        assert "teh" not in sees(page, ".*the cars")[0]
        page.get_by_label("Type keys").press("Enter")
        sees(page, "Noted")
        page.get_by_role("button", name="enter").tap()
        page.get_by_role("button", name="Left").tap()
        sees(page, "974.85")

        touch, (x, y) = page.context.new_cdp_session(page), position_of(page, "✛")
        for kind, points in {"Start": [y], "Move": [y - 60], "End": []}.items():
            touches = [{"x": x, "y": each} for each in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
            page.wait_for_timeout(150)  # or it is a flick, and the next tap only stops that
        sees(page, "worse by")
        page.get_by_role("button", name="snap").tap()
        sees(page, r"yours +−5\.3445")
        page.touchscreen.tap(*position_of(page, "Summ"))
        sees(page, r"wt +-5\.3445 +0\.5591")

        page.get_by_role("button", name="Larger text").tap()
        assert page.locator(".xterm-screen").bounding_box()["width"] > 390
        assert size(page)[0] == 80


def test_the_form_and_the_plain_page_have_no_violations_under_axe(browser, server):
    with page_at(browser, link_of(server), color_scheme="dark") as page:
        assert violations(page) == []
        page.get_by_label("Plain text").check()
        join(page, "di", "wrong-code")
        page.emulate_media(color_scheme="light")
        assert violations(page) == []
        join(page, "di")
        answers, command = page.get_by_role("log"), page.get_by_label("Command or answer")
        expect(answers).to_contain_text("Say why")
        expect(answers).to_contain_text(server.code_of("di"))
        expect(command).to_be_focused()
        page.keyboard.type("<b>bold</b>\n")
        expect(answers.get_by_role("heading")).to_have_text("<b>bold</b>")
        expect(answers).to_contain_text("Is that your answer?")
        page.keyboard.type("no\nline 40 - 5*wt\nrun\n")
        expect(answers).to_contain_text("749.56")
        assert violations(page) == []
        page.get_by_role("button", name="Pictures").click()
        page.wait_for_selector(".xterm")
        sees(page, "749.56")


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not on PATH")
def test_behind_nginx_as_the_manual_sets_it_up(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"https://localhost:{port}/lab/"
    (tmp_path / "site.pem").write_bytes(self_signed(["localhost"], datetime.now(UTC)))
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "browser.md").read_text(), re.DOTALL)[1]
    with Server(tmp_path / "class", "--web", 0, "--proxy", url) as server:
        assert link_of(server) == url
        location = location.replace("8000", re.search(r"port \d+ and (\d+)", server.banner)[1])
        folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; {folders} server {{"
            f"listen 127.0.0.1:{port} ssl; ssl_certificate site.pem; ssl_certificate_key site.pem; {location} }} }}"
        )
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                while not (tmp_path / "pid").exists():
                    assert nginx.poll() is None
                    time.sleep(0.05)
                with page_at(browser, url, ignore_https_errors=True) as page:
                    join(page, "ed")
                    sees(page, "SSE")
                    page.keyboard.press("s")
                    sees(page, r"yours +−5\.3445")
                    (cookie,) = page.context.cookies()
                    assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/lab", True, True)
                    page.get_by_role("button", name="Sign out").click()
                    expect(page.get_by_label("Code")).to_be_visible()
                    assert page.url == url
            finally:
                nginx.terminate()
        log = (tmp_path / "access.log").read_text()
        assert "POST /lab/ " in log
        assert not [secret for secret in (CODE, server.code_of("ed"), cookie["value"]) if secret in log]
