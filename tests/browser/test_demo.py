"""What scripts/demo opens for a person to try."""

import signal
import subprocess
import sys

from playwright.sync_api import expect

from testkit.browser.demo import Ford
from testkit.browser.game import MODULE, User


def test_the_demo_is_ready_to_play_and_stops_quietly(browser):
    command = [sys.executable, "-m", "testkit.browser.demo", "--port", "0", "--no-browser"]
    ford, errors = Ford(), []
    with (
        subprocess.Popen(command, cwd=MODULE.parent, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo,
        browser.new_context(viewport={"width": 1366, "height": 860}) as context,
    ):
        try:
            gm = User(context.new_page(), demo.stdout.readline().split()[-1], errors)
            gm.load()
            expect(gm.icon(ford.hugh, "mounted")).to_be_visible()
            gm.act(ford.odo, "attack", ford.wulf)
            expect(gm.cards.last).to_contain_text("Odo → Wulf")
        finally:
            demo.send_signal(signal.SIGINT)
        assert (demo.wait(), demo.stderr.read(), errors) == (0, "", [])
