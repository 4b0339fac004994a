"""A seeded fight is played twice, calmly and then under faults, and must come out the same at every step.

python -m tests.browser.fault_run plays the long one.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import unified_diff
from itertools import cycle
from pathlib import Path
from pprint import pformat

from playwright.sync_api import sync_playwright

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Skirmish
from testkit.browser.game import Game
from testkit.standin import GM, PLAYER1, launch
from testkit.standin.world import id_of
from tests.browser.wire import Wire

STAGES = ("before_commit", "after_commit", "between_writes", "before_acknowledgement")
KILLS = [("kill", stage) for stage in (*STAGES, "after_delivery")]
OTHERS = [
    *((blow, stage) for blow in ("drop", "reload") for stage in STAGES),
    *((blow, stage) for blow in ("refuse_write", "lose_receipt") for stage in STAGES[2:]),
]
VERBS = ("attack", "attack", "attack", "close", "grab", "hold", "throw", "escape", "stand", "shove", "disarm", "shoot")

SEND = """async ([intent, id]) => {
  const { request } = await import("/modules/estoc/module/link/requests.mjs");
  globalThis.outcome = request(canvas.scene.id, intent, { id }).then(({ status }) => status, () => "lost");
}"""
# The run reads the saved world, and painting a long chat log would take most of its time.
UNPAINTED = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("#chat, #viewport, .combatant, .application {display: none !important}");"""
VERDICT = """() => {
  const notice = [...document.querySelectorAll(".notification")].find(n => /did (not )?count/.test(n.textContent));
  notice?.remove();
  return notice?.textContent;
}"""


class Melee(Skirmish):
    def __init__(self):
        super().__init__()
        self.bayan = self.fighter("Bayan", (11.5, 4.5), "avar_horse_archer", owner=PLAYER1, facing="east")
        self.mare = self.horse("Mare", (11, 4), "steppe_pony", rider=self.bayan, facing="east")
        self.ragnar = self.fighter("Ragnar", (16, 9), "wrestler", facing="west")
        self.sides = (self.wulf, self.edda, self.bayan), (self.odo, self.ragnar)


@dataclass
class Step:
    """With no intent, the GM starts a round in the tracker. `writes` and `world` are as the calm run found them."""

    user: str
    intent: dict | None
    writes: int = 0
    world: tuple = ()


def proposals(field, rng):
    """What the table tries, without end. The rules refuse much of it."""

    def act(user, verb, by, target=None, **fields):
        action = {"do": verb, "by": id_of(by), "target": target and id_of(target), **fields}
        return Step(user, {"type": "act", "action": action})

    while True:
        yield Step(GM, None)
        for side, foes in (field.sides, field.sides[::-1]):
            for by in side:
                user = PLAYER1 if by in (field.wulf, field.bayan) else GM
                for verb in rng.sample(VERBS, 5):
                    yield act(user, verb, by, None if verb == "stand" else rng.choice(foes))
                if rng.random() < 0.4:
                    yield act(GM, "adjust", by, heal=True)
        yield act(PLAYER1, "reload", field.bayan)
        yield act(GM, "move", field.mare, to=[rng.randrange(15, 21), -rng.randrange(4, 9)])
        for kind in rng.choice([(), (), ("undo",), ("undo", "undo", "redo")]):
            yield Step(GM, {"type": kind})


class Run:
    def __init__(self, game):
        self.game, self.server = game, game.server
        self.seats = {GM: game.gm, PLAYER1: game.seat(PLAYER1)}
        self.seats[PLAYER1].page.evaluate(UNPAINTED)
        game.gm.page.add_init_script(UNPAINTED)
        self.wire = Wire(game.gm)
        self._reconnect()
        game.gm.add_combatants()
        game.gm.begin_combat()
        game.gm.settle()
        self._sent = 0

    def calmly(self, step):
        self._send(step, again=False)
        return self._outcome(step) == "done"

    def under(self, step, blow, stage, rng):
        """Strike at that stage of the step, then carry on as the people at the table would."""
        game = self.game
        first = 1 if step.intent else 2  # the click in the tracker is not the module's write
        nth = step.writes if stage == "before_acknowledgement" else rng.randrange(first, step.writes)
        if blow in ("refuse_write", "lose_receipt"):
            self.server.fail_write(nth, applied=blow == "lose_receipt")
            assert self.calmly(step)
            return

        stall = self.server.stall_write(nth) if stage in STAGES[2:] else None
        if not stall and blow == "kill":
            game.daemon.fail(stage)
        elif not stall:
            self.wire.hold("request" if stage == "before_commit" else "answer")
        self._send(step, again=False)
        if stall:
            stall.wait()
        elif blow != "kill":
            self.wire.wait()

        if blow == "kill":
            if stall:
                game.daemon.kill()
            game.daemon.process.wait(30)
            self.seats[PLAYER1].expect_state("noDaemon")
        elif blow == "drop":
            self.wire.cut()
        else:
            game.gm.page.goto("about:blank")
        if stall:
            stall.release()
        if blow == "kill":
            game.daemon.start()
        elif blow == "reload":
            game.gm.load()
        self._reconnect()
        self._carry_on(step, committed=stage != "before_commit")

    def world(self, cards=5):
        """The tokens, the actors, the tracker and the last cards, less the ids that are drawn at random."""
        database = self.server.snapshot() if cards is None else self.server.database
        tokens = {
            token["name"]: (
                [token[field] for field in ("x", "y", "rotation", "hidden", "sort", "flags")],
                database.actor_of(uuid)["system"],
                sorted(icon for icon, on in database.actor_of(uuid)["effects"].items() if on),
            )
            for uuid, token in database.all("Token").items()
        }
        (combat,) = database.all("Combat").values()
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
        return tokens, (combat["round"], combat["turn"], order), len(messages), chat

    def _send(self, step, *, again):
        self._sent += not again
        if step.intent:
            self.seats[step.user].page.evaluate(SEND, [step.intent, f"request-{self._sent}"])
        else:
            self.game.gm.page.locator("#combat [data-action=nextRound]").click()

    def _outcome(self, step):
        if step.intent:
            return self.seats[step.user].page.evaluate("outcome")
        self.game.gm.page.evaluate("standIn.gesture")
        self.game.gm.settle()
        return "done"

    def _reconnect(self):
        self.game.gm.try_now()
        self.game.gm.expect_state("ready")
        self.game.gm.settle()
        self.seats[PLAYER1].settle()

    def _carry_on(self, step, *, committed):
        """A player goes by what it is told. The GM presses the same button again, whatever became of the first try."""
        if step.user == PLAYER1:
            assert self._outcome(step) == "lost"
            verdict = self.seats[PLAYER1].page.wait_for_function(VERDICT).json_value()
            assert ("did count" in verdict) == committed, verdict
            assert committed or self.calmly(step)
        elif step.intent:
            self._send(step, again=True)
            assert self._outcome(step) == "done"


@contextmanager
def run_on(browser, folder, seed, generation):
    with (
        FixedPortDaemon(folder, "--seed", seed, fragile=True) as daemon,
        Game(browser, Melee(), daemon, generation) as game,
    ):
        yield Run(game.open())


def rehearse(run, actions, rng):
    """The first steps that the rules allow, with what each did."""
    script = []
    for step in proposals(run.game.field, rng):
        before = run.server.writes
        if run.calmly(step):
            step.writes, step.world = run.server.writes - before, run.world()
            script.append(step)
        if len(script) == actions:
            return script
    raise AssertionError


def compare(calm, stormy, when):
    if calm != stormy:
        lines = unified_diff(*(pformat(world, width=200).splitlines() for world in (calm, stormy)), lineterm="")
        raise AssertionError("\n".join((f"The two runs differ at {when}:", *lines)))


def fault_run(browser, folder, *, actions, faults, seed=1, generation=13):
    """Deal out the faults, each a blow and a stage, and give the count of those struck."""
    rng = random.Random(seed)
    with run_on(browser, folder / "calm", seed, generation) as run:
        script = rehearse(run, actions, rng)
        end = run.world(cards=None)
    roomy = [index for index, step in enumerate(script) if step.writes > (1 if step.intent else 2)]
    plan = dict(zip(rng.sample(roomy, len(faults)), faults, strict=True))

    struck = Counter()
    with run_on(browser, folder / "stormy", seed, generation) as run:
        for index, step in enumerate(script):
            if fault := plan.get(index):
                run.under(step, *fault, rng)
                struck[fault] += 1
            else:
                assert run.calmly(step)
            compare(step.world, run.world(), f"step {index}, {step.intent}, under {fault}")
            if index % 100 == 99:
                print(f"{index + 1} actions and {struck.total()} faults so far", flush=True)
        compare(end, run.world(cards=None), "the end")
    return struck


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--others", type=int, default=72, help="dropped sockets, reloaded pages and failed writes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--foundry", type=int, choices=(13, 14), default=14)
    options = parser.parse_args()
    faults = [
        fault
        for kinds, count in ((KILLS, options.kills), (OTHERS, options.others))
        for _, fault in zip(range(count), cycle(kinds), strict=False)
    ]
    start = time.monotonic()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        settings = {"actions": options.actions, "seed": options.seed, "generation": options.foundry}
        struck = fault_run(launch(playwright), Path(folder), faults=faults, **settings)
    for (blow, stage), count in sorted(struck.items()):
        print(f"{count:>4}  {blow:<13} {stage}")
    print(
        f"{options.actions} actions, the same at every step with and without faults. {time.monotonic() - start:.0f} s"
    )


if __name__ == "__main__":
    main()
