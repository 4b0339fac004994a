"""The generic window, in Chromium on the stand-in, with Python answering for the daemon."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from bridge.protocol.description import (
    Box,
    Button,
    Chart,
    Check,
    Figures,
    Fold,
    Form,
    Meter,
    Number,
    Select,
    Series,
    Shares,
    Slider,
    Table,
    Tabs,
    Tag,
    Text,
    TextField,
    View,
)  # fmt: skip
from testkit import standin

MODULE = Path(__file__).parents[2] / "foundry-module"
OPEN = """async () => {
  const { default: ViewWindow } = await import("/modules/views/module/views/view-window.mjs");
  const ask = call => async (...given) => {
    const { error, value } = await call(...given);
    await window.gate;
    if (error) throw new Error(error);
    return value ?? null;
  };
  window.view = new ViewWindow({ id: "tried", fetch: ask(window.fetchView), send: ask(window.sendIntent) });
  await window.view.open();
}"""
GO = {"type": "undo"}


class Desk:
    """Stands for the daemon: it describes whatever `describe(drafts)` gives, and notes what it is sent."""

    def __init__(self, page):
        self.page = page
        self.window = page.locator("#tried")
        page.expose_function("fetchView", self._fetch)
        page.expose_function("sendIntent", self._send)

    def clear(self):
        self.sent, self.ids, self.refusal, self.outage = [], [], None, None

    def open(self, *nodes, describe=None):
        self.describe = describe or (lambda drafts: View("Tried", nodes))
        self.page.evaluate(OPEN)

    def change(self, *nodes):
        self.describe = lambda drafts: View("Tried", nodes)
        self.page.evaluate("view.refresh()")

    def key(self, key):
        return self.window.locator(f'[data-key="{key}"]')

    def settled(self):
        expect(self.window.locator("[aria-busy]")).to_have_count(0)
        return self.sent

    def _fetch(self, drafts):
        return {"error": self.outage, "value": msgspec.to_builtins(self.describe(drafts))}

    def _send(self, intent, values, request_id):
        self.sent.append((intent, values))
        self.ids.append(request_id)
        return {"error": self.refusal}


@pytest.fixture(scope="module")
def views_only(tmp_path_factory):
    """The module's files with no entry point, so that nothing but the window runs."""
    folder = shutil.copytree(MODULE, tmp_path_factory.mktemp("module") / "views")
    manifest = {"id": "views", "version": "1.0.0", "styles": ["styles/views.css"], "esmodules": [], "languages": []}
    (folder / "module.json").write_text(json.dumps(manifest))
    return folder


@pytest.fixture(scope="module")
def shared_desk(browser, views_only):
    world = standin.WorldSetup()
    world.scene()
    with standin.StandIn(browser, world, views_only) as table:
        yield Desk(table.join(standin.GM).page)


@pytest.fixture
def desk(shared_desk):
    shared_desk.clear()
    yield shared_desk
    shared_desk.page.evaluate("async () => { window.gate = null; await view.close() }")


def test_a_button_sends_its_own_forms_values_with_their_types(desk):
    options = ((None, "None", ""), (2, "Two", "Numbers"), ("2", "A word", "Words"))
    fields = (
        Number("n", "N", 5),
        Number("empty", "E"),
        TextField("e", "E"),
        Check("c", "C"),
        Select("s", "S", None, options),
    )
    hidden = Fold("more", "More", (Number("folded", "F", 7),))
    desk.open(Form("a", (*fields, hidden, Button("go", "Go", GO))), Form("b", (Number("other", "O", 1),)))
    desk.key("a/n").fill("-15")
    desk.key("a/e").fill("high ground")
    desk.key("a/c").check()
    desk.key("a/s").select_option(label="Two")
    desk.key("go").click()
    assert desk.settled() == [(GO, {"n": -15, "empty": None, "e": "high ground", "c": True, "s": 2, "folded": 7})]
    expect(desk.key("a/n")).to_have_value("5")
    expect(desk.key("a/c")).not_to_be_checked()


def test_text_stays_text_in_every_node(desk):
    evil = '<img src=x onerror="window.hacked = 1">'
    fields = TextField(evil, evil, evil), Select("s", evil, evil, ((evil, evil, evil),)), Slider("p", evil, 0, 5, evil)
    figures = Meter(evil, 1, 2, evil), Figures(((evil, evil, "good"),)), Shares(((evil, 0.5, "good"),))
    figures += (Chart(evil, (Series(evil, (), "bad"),)),)
    layouts = Table((evil,), ((Tag(evil),),)), Tabs("t", (Fold(evil, evil, (Text(evil, hint=evil),)),))
    nodes = Form(evil, fields), Box(figures, title=evil), *layouts, Button(evil, evil, GO, evil, evil)
    desk.open(describe=lambda drafts: View(evil, nodes))
    expect(desk.window.locator(".window-title")).to_have_text(evil)
    expect(desk.window.locator(".ev-text")).to_have_text(evil)
    expect(desk.window.locator("img")).to_have_count(0)


def test_a_refresh_keeps_focus_caret_drafts_and_folds(desk):
    form = Form("a", (Fold("more", "More", (TextField("label", "Label"),)),))
    desk.open(Text("Before"), form)
    desk.key("fold/more").press("Enter")
    desk.page.keyboard.press("Tab")
    desk.page.keyboard.type("hgh")
    desk.page.keyboard.press("ArrowLeft")
    desk.page.keyboard.press("ArrowLeft")
    desk.change(Tag("New"), Text("After"), Form("z", ()), form)
    desk.page.keyboard.type("i")
    expect(desk.window).to_contain_text("After")
    expect(desk.key("a/label")).to_have_value("high")


def test_a_live_form_fetches_again_as_a_negative_number_is_typed(desk):
    def describe(drafts):
        total = 50 + (drafts.get("a", {}).get("modifier") or 0)
        return View("Tried", (Form("a", (Text(f"Total {total}"), Number("modifier", "M", focus=True)), live=True),))

    desk.open(describe=describe)
    desk.page.keyboard.type("-20", delay=30)
    expect(desk.window.locator(".ev-text")).to_have_text("Total 30")
    expect(desk.key("a/modifier")).to_have_value("-20")


def test_a_double_click_acts_once_unless_the_button_repeats(desk):
    desk.open(Button("attack", "Attack", GO), Button("undo", "Undo", GO, repeats=True))
    for key, presses in (("attack", 1), ("undo", 3)):
        desk.key(key).hover()
        for count in (1, 2):
            desk.page.mouse.down(click_count=count)
            desk.page.mouse.up(click_count=count)
            desk.settled()
        assert len(desk.sent) == presses
    assert len(set(desk.ids)) == 3


def test_a_button_is_deaf_until_its_answer_comes(desk):
    desk.open(Button("attack", "Attack", GO, focus=True))
    desk.page.evaluate("() => { window.gate = new Promise(resolve => window.release = resolve) }")
    desk.page.keyboard.press("Enter")
    desk.page.keyboard.press("Enter")
    desk.page.evaluate("release()")
    assert len(desk.settled()) == 1


def test_focus_never_slides_onto_another_action(desk):
    desk.open(Button("attack", "Attack", GO, focus=True), Button("flee", "Flee", GO))
    desk.change(Button("flee", "Flee", GO))
    desk.page.keyboard.press("Enter")
    assert desk.settled() == []
    desk.page.keyboard.press("Tab")
    expect(desk.key("flee")).to_be_focused()


def test_a_moved_slider_is_sent_before_the_attack_that_follows_it(desk):
    stance = {"type": "act"}
    desk.open(Form("stance", (Slider("parry", "Parry", 10, 80, "Attack"),), intent=stance), Button("go", "Go", GO))
    desk.key("stance/parry").press("End")
    expect(desk.window.locator(".ev-slider")).to_have_text("Parry 80Attack 0")
    desk.key("go").click()
    assert desk.settled() == [(stance, {"parry": 80}), (GO, {})]


def test_a_refused_slider_goes_back(desk):
    desk.open(Form("stance", (Slider("parry", "Parry", 10, 80),), intent=GO))
    desk.refusal = "The stance is locked."
    desk.key("stance/parry").press("End")
    expect(desk.window.get_by_role("alert")).to_have_text("The stance is locked.")
    expect(desk.key("stance/parry")).to_have_value("10")


def test_a_failure_is_shown_and_nothing_typed_is_lost(desk):
    desk.open(Form("a", (Number("hits", "Hits", 80), Button("save", "Save", GO, primary=True, closes=True))))
    desk.refusal = desk.outage = "The daemon cannot be reached."
    desk.key("a/hits").fill("95")
    desk.key("a/hits").press("Enter")
    expect(desk.window.get_by_role("alert")).to_have_text("The daemon cannot be reached.")
    desk.settled()
    desk.refusal = desk.outage = None
    desk.key("a/hits").press("Enter")
    expect(desk.window).to_have_count(0)
    assert desk.sent == [(GO, {"hits": 95})] * 2


def test_a_number_out_of_bounds_is_not_sent(desk):
    desk.open(Form("a", (Number("die", "d100", None, 1, 100, focus=True), Button("ok", "OK", GO, primary=True))))
    desk.page.keyboard.type("101\n")
    assert desk.settled() == []
    desk.key("a/die").fill("100")
    desk.page.keyboard.press("Enter")
    assert desk.settled() == [(GO, {"die": 100})]


def test_a_required_field_left_empty_is_not_sent(desk):
    desk.open(Form("f", (Number("die", "d100", focus=True, required=True), Button("go", "Go", GO))))
    desk.page.keyboard.press("Enter")
    desk.page.keyboard.type("7")
    desk.page.keyboard.press("Enter")
    assert desk.settled() == [(GO, {"die": 7})]


def test_a_field_set_with_the_mouse_gives_the_keyboard_back_to_the_map(desk):
    desk.open(Form("f", (Slider("parry", "Parry", 0, 80), Check("c", "C"))))
    for key in ("f/parry", "f/c"):
        desk.key(key).click()
        expect(desk.window.locator(".estoc-view")).to_be_focused()
    desk.key("f/parry").press("ArrowRight")
    expect(desk.key("f/parry")).to_be_focused()


def test_a_grave_button_needs_a_second_press(desk):
    desk.open(Button("end", "End", GO, confirm="Really?"))
    desk.key("end").click()
    expect(desk.key("end")).to_have_text("Really?")
    assert desk.sent == []
    desk.key("end").click()
    assert desk.settled() == [(GO, {})]
    expect(desk.key("end")).to_have_text("End")


def test_the_chart_is_read_where_the_slider_stands(desk):
    chart = Chart("Hits", (Series("Dealt", ((0, 10), (40, 6), (80, 0)), "good"),), follows="parry")
    desk.open(Form("stance", (Slider("parry", "Parry", 0, 80), chart)))
    desk.key("stance/parry").fill("60")
    expect(desk.window.locator("figcaption b")).to_have_text("3.0")


def test_a_fold_is_filled_when_it_opens_and_a_sparse_form_sends_only_what_changed(desk):
    def describe(drafts):
        fields = (Number("hits", "Hits", 80), Number("stun", "Stun", 0)) if drafts["folds"].get("more") else ()
        return View("Tried", (Form("a", (Fold("more", "More", fields, (Button("go", "Go", GO),)),), sparse=True),))

    desk.open(describe=describe)
    desk.key("fold/more").click()
    desk.key("a/stun").fill("2")
    desk.key("a/stun").press("Enter")
    assert desk.settled() == [(GO, {"stun": 2})]


def test_a_view_that_is_gone_closes_its_window_for_good(desk):
    desk.open(Text("A question"))
    desk.describe = lambda drafts: None
    desk.page.evaluate("view.refresh()")
    expect(desk.window).to_have_count(0)
    desk.change(Text("Another"))
    expect(desk.window).to_have_count(0)


def test_a_wrong_number_on_another_tab_or_in_a_fold_is_brought_into_view(desk):
    gear = Fold("gear", "Gear", (Fold("worn", "Worn", (Number("armour", "AT", 1, 1, 20),)),))
    desk.open(Form("f", (Tabs("pages", (gear, Fold("skills", "Skills", ()))), Button("save", "Save", GO))))
    desk.key("fold/worn").click()
    desk.key("f/armour").fill("25")
    for key in ("fold/worn", "tab/skills", "save"):
        desk.key(key).click()
    expect(desk.key("f/armour")).to_be_focused()
    assert desk.settled() == []


def test_a_refusal_stays_until_the_fight_moves_on(desk):
    before = Text("Activity 100%"), Button("go", "Go", GO)
    desk.open(*before)
    desk.refusal = "An action is still waiting."
    desk.key("go").click()
    desk.settled()
    desk.change(*before)
    expect(desk.window.get_by_role("alert")).to_have_text("An action is still waiting.")
    desk.change(Text("Activity 0%"))
    expect(desk.window.get_by_role("alert")).to_be_hidden()
