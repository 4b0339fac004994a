"""A seeded fight is played twice, calmly and then under faults, and must come out the same at every step.

python -m tests.browser.fault_run plays the long one.
"""

import argparse
import random
import signal
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from difflib import unified_diff
from itertools import cycle, islice
from pathlib import Path
from pprint import pformat

from playwright.sync_api import sync_playwright

from testkit.browser.daemon import ForkedDaemon
from testkit.browser.game import Game
from testkit.standin import GM, PLAYER1, launch
from testkit.standin.world import id_of
from tests.browser.fault_script import KINDS, TwoFights, proposals
from tests.browser.wire import Wire

STAGES = ("before_commit", "after_commit", "between_writes", "before_acknowledgement")
KILLS = [("kill", stage) for stage in (*STAGES, "after_delivery")]
OTHERS = [
    *((blow, stage) for blow in ("drop", "reload") for stage in STAGES),
    *((blow, stage) for blow in ("refuse_write", "lose_receipt") for stage in STAGES[2:]),
]
FEWEST_WRITES = {"between_writes": 2, "before_acknowledgement": 1, "after_delivery": 1}  # for a step to have the stage
PATIENCE = 120  # seconds

HANDS = """async (patience) => {
  const [{ request, service }, { connection }, { combatOf }] = await Promise.all(
    ["link/requests", "link/connection", "scene/measure"].map(file => import(`/modules/estoc/module/${file}.mjs`))
  );
  const { updateTokens } = await import("/page/scenes.mjs");
  const { Combat } = await import("/page/combats.mjs");
  const until = async (found) => {
    for (const end = Date.now() + patience * 1000; Date.now() < end; await new Promise(go => setTimeout(go, 10))) {
      const result = found();
      if (result) return result;
    }
    throw new Error(`Waited in vain for ${found}`);
  };
  const create = (scene, token) => scene.createEmbeddedDocuments("Token", [token], { keepId: true });
  const gestures = {
    round: scene => combatOf(scene).nextRound(),
    enlist: (scene, { tokens }) => (
      combatOf(scene).createEmbeddedDocuments("Combatant", tokens.map(tokenId => ({ tokenId, sceneId: scene.id })))
    ),
    drag: (scene, to) => updateTokens(scene, [to], {}, "dragging"),
    delete: (scene, { _id }) => scene.tokens.get(_id).delete(),
    restore: create,
    paste: create
  };
  globalThis.hands = {
    start(scene, kind, details, id) {
      this.outcome = kind in gestures
        ? gestures[kind](game.scenes.get(scene), details).then(() => "done")
        : request(scene, { type: kind, ...details }, { id }).then(({ status }) => status, () => "lost");
    },
    finish(...step) {
      this.start(...step);
      return this.outcome;
    },
    async beginFights(guards, hall) {
      await this.settle();
      await request(hall, { type: "equip", tokens: guards, preset: "frankish_warrior" });
      for (const { id: sceneId, tokens } of game.scenes) {
        const combat = await Combat.create({ scene: sceneId, active: true });
        await combat.createEmbeddedDocuments("Combatant", tokens.map(({ id }) => ({ tokenId: id, sceneId })));
        await this.settle();
        await combat.startCombat();
        await this.settle();
      }
    },
    // Look at each scene, until that brings no more deliveries.
    async settle() {
      await until(() => (connection.wake(), service.available));
      for (let mark; mark !== (mark = game.settings.get("estoc", "mark"));) {
        for (const { id } of game.scenes) await request(id, { type: "sync" });
      }
    },
    catchUp: mark => until(() => service.available && game.settings.get("estoc", "mark") === mark),
    missDaemon: () => until(() => !service.available),
    async verdict() {
      const notices = () => [...document.querySelectorAll(".notification")];
      const notice = await until(() => notices().find(each => /did (not )?count/.test(each.textContent)));
      notice.remove();
      return notice.textContent;
    }
  };
}"""
# The run reads the saved world, and painting a long chat log would take most of its time.
UNPAINTED = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("body {display: none !important}");"""


class Run:
    def __init__(self, game):
        self.game, self.server = game, game.server
        self.wire = Wire(game.gm)
        self.pages = {GM: game.gm.page, PLAYER1: game.join(PLAYER1).page}
        for page in self.pages.values():
            page.context.set_default_timeout(PATIENCE * 1000)
            self._take_seat(page)
        self._call(GM, "beginFights", [id_of(guard) for guard in game.field.guards], id_of(game.field.hall))
        self._settle()
        self._sent = 0

    def calmly(self, step):
        """Play a step, and return whether the rules allowed it."""
        self._sent += 1
        status = self._play("finish", step)
        assert status in ("done", "refused"), (status, step)
        if status == "done":
            self._settle()
        return status == "done"

    def rehearse(self, step):
        """Play a step calmly, note the writes of its delivery up to the mark, and return whether it did anything."""
        self.server.sent.clear()
        listed = [each["tokenId"] for each in self.server.database.all("Combatant").values()]
        # Foundry follows a token's deletion with its combatant's.
        step.own_writes = (not step.is_request) + (step.kind == "delete" and step.details["_id"] in listed)
        if not self.calmly(step):
            return False
        heard = [message["type"] for message in self.server.sent[GM]]
        if "setting" in heard:
            step.writes = heard[: heard.index("setting")].count("answer") + 1 - step.own_writes * (step.user == GM)
        step.world = self.world()
        return step.writes > 0 or not step.is_request  # a request that changes nothing has no stage to strike at

    def under(self, step, blow, stage, rng):
        """Strike at that stage of the step, then carry on as the people at the table would."""
        game, stall = self.game, None
        if stage in STAGES[2:]:
            nth = step.writes if stage == "before_acknowledgement" else rng.randrange(1, step.writes)
            nth += step.own_writes
            if blow in ("refuse_write", "lose_receipt"):
                self.server.fail_write(nth, applied=blow == "lose_receipt")
                assert self.calmly(step)
                return
            stall = self.server.stall_write(nth)
        elif blow == "kill":
            game.daemon.fail(stage)
        else:
            self.wire.hold("request" if stage == "before_commit" else "answer")
        self._sent += 1
        self._play("start", step)
        if stall:
            stall.wait(PATIENCE)
        elif blow != "kill":
            self.wire.wait()

        if blow == "kill":
            if stall:
                game.daemon.kill()
            assert game.daemon.process.wait(PATIENCE) == -signal.SIGKILL
            self._call(PLAYER1, "missDaemon")
        elif blow == "drop":
            self.wire.cut()
        else:
            game.gm.page.goto("about:blank")
        if stall:
            stall.release()
        if blow == "kill":
            game.daemon.start()
        elif blow == "reload":
            game.gm.page.goto(game.gm.url)
            self._take_seat(game.gm.page)
        self._settle()
        self._carry_on(step, committed=stage != "before_commit")

    def world(self, cards=8):
        """The tokens, the actors, the trackers and the last cards, less the ids that are drawn at random."""
        database = self.server.database
        tokens = {
            f"{token['name']} {uuid}": (
                [token[field] for field in ("x", "y", "rotation", "hidden", "sort", "flags")],
                database.actor_of(uuid)["system"],
                sorted(icon for icon, on in database.actor_of(uuid)["effects"].items() if on),
            )
            for uuid, token in database.all("Token").items()
        }
        rounds = [(combat["round"], combat["turn"]) for combat in database.all("Combat").values()]
        order = {each["tokenId"]: (each["initiative"], each["defeated"]) for each in database.all("Combatant").values()}
        messages = list(database.all("ChatMessage").values())
        chat = [
            (
                message["content"],
                message["speaker"],
                card["struck"],
                card["dice"],
                [(button["label"], button["users"], button["stale"]) for button in card["buttons"]],
            )
            for message in messages[-(cards or len(messages)) :]
            for card in [message["flags"]["estoc"]["card"]]
        ]
        return tokens, rounds, order, len(messages), chat

    def _take_seat(self, page):
        page.evaluate(UNPAINTED)
        page.wait_for_selector("body[data-ready]", state="attached")
        page.evaluate(HANDS, PATIENCE)

    def _call(self, user, method, *arguments):
        return self.pages[user].evaluate(f"all => hands.{method}(...all)", arguments)

    def _play(self, method, step):
        return self._call(step.user, method, step.scene, step.kind, step.details, f"request-{self._sent}")

    def _settle(self):
        self._call(GM, "settle")
        self._call(PLAYER1, "catchUp", self.server.database.settings["estoc.mark"])

    def _carry_on(self, step, *, committed):
        """A player goes by what it is told. The GM presses the same button again, whatever became of the first try.

        Nobody repeats a change that is there to see in Foundry.
        """
        if step.is_request and step.user == PLAYER1:
            assert self.pages[PLAYER1].evaluate("hands.outcome") == "lost"
            verdict = self._call(PLAYER1, "verdict")
            assert ("did count" in verdict) == committed, verdict
            assert committed or self.calmly(step)
        elif step.is_request:
            assert self._play("finish", step) == "done"
            self._settle()


@contextmanager
def run_on(browser, folder, seed, generation):
    with ForkedDaemon(folder, "--seed", seed) as daemon, Game(browser, TwoFights(), daemon, generation) as game:
        yield Run(game.open())


def script_of(run, actions, rng):
    """The first steps that the rules allow, with what each did: so many, or more until there is one of each kind."""
    script, missing = [], set(KINDS)
    for step in filter(run.rehearse, proposals(run.game.field, run.server, rng)):
        script.append(step)
        if step.writes:
            missing.discard((step.kind, step.user))
        if len(script) >= actions and not missing:
            return script
        assert len(script) < actions + 200, f"No step was {missing}"
    raise AssertionError


def has_stage(step, stage):
    """Whether a step comes to this stage. Of those that need no delivery, only a drag is sure to be committed."""
    return step.writes >= FEWEST_WRITES.get(stage, step.kind != "drag")


def deal(faults, script, rng):
    """Give each fault a step that has its stage, and return them by the step's index. Every kind of step gets one."""
    free, plan = rng.sample(range(len(script)), len(script)), {}
    samples = {(script[index].kind, script[index].user): index for index in free if script[index].writes}.values()
    free.sort(key=lambda index: index not in samples)
    for blow, stage in sorted(faults, key=lambda fault: -FEWEST_WRITES.get(fault[1], 0)):
        index = next(index for index in free if has_stage(script[index], stage))
        free.remove(index)
        plan[index] = blow, stage
    return plan


def compare(calm, stormy, when):
    if calm != stormy:
        lines = unified_diff(*(pformat(world, width=200).splitlines() for world in (calm, stormy)), lineterm="")
        raise AssertionError("\n".join((f"The two runs differ at {when}:", *lines)))


def fault_run(browser, folder, *, actions, faults, seed=1, generation=13):
    """Deal out the faults, each a blow and a stage, and return each step that was struck, with its fault."""
    rng = random.Random(seed)
    with run_on(browser, folder / "calm", seed, generation) as run:
        script = script_of(run, actions, rng)
        end = run.world(cards=None)
    print(f"{len(script)} actions played calmly", flush=True)
    plan, struck = deal(faults, script, rng), []

    with run_on(browser, folder / "stormy", seed, generation) as run:
        for index, step in enumerate(script):
            fault = plan.get(index)
            try:
                if fault:
                    run.under(step, *fault, rng)
                    struck.append((step, fault))
                else:
                    assert run.calmly(step)
                compare(step.world, run.world(), "this step")
            except Exception as error:
                error.add_note(f"Step {index}, under {fault}: {step.kind} by {step.user}, {step.details}")
                raise
            run.server.sent.clear()
            if index % 50 == 49:
                print(f"{index + 1} actions and {len(struck)} faults so far", flush=True)
        compare(end, run.world(cards=None), "the end")
    return struck


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4], help="one for each fight")
    parser.add_argument("--actions", type=int, default=280, help="in each fight")
    parser.add_argument("--kills", type=int, default=250, help="in each fight")
    parser.add_argument("--others", type=int, default=18, help="dropped sockets, reloaded pages and failed writes")
    parser.add_argument("--foundry", type=int, choices=(13, 14), default=14)
    options = parser.parse_args()
    faults = [*islice(cycle(KILLS), options.kills), *islice(cycle(OTHERS), options.others)]
    settings = {"actions": options.actions, "faults": faults, "generation": options.foundry}
    start, struck = time.monotonic(), []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        for seed in options.seeds:
            print(f"Seed {seed}", flush=True)
            struck += fault_run(browser, Path(folder, str(seed)), seed=seed, **settings)
    for labels in ([" ".join(fault) for _, fault in struck], [f"{step.kind} by {step.user}" for step, _ in struck]):
        for label, count in sorted(Counter(labels).items()):
            print(f"{count:>4}  {label}")
    print(f"The same at every step with and without {len(struck)} faults. {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
