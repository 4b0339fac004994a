import { element, errorText } from "../dom.mjs";
import Drawing from "./drawing.mjs";
import { readNumber, stepped } from "./numbers.mjs";
import { patch } from "./patch.mjs";

/** @typedef {import("./description.js").View} View */
/** @typedef {Pick<import("./drawing.mjs").Memory, "drafts" | "typed" | "folds"> & {guarded: string[]}} Writing */

/**
 * @typedef {object} Source
 * @property {(drafts: import("./description.js").Drafts) => Promise<View | null>} fetch  Null closes the window.
 * @property {(intent: import("./description.js").Intent, values: import("./description.js").Values, id: string)
 *   => Promise<unknown>} send  Rejects with a sentence for the user.
 */

/**
 * @typedef {object} Frame
 * @property {(view: View) => Promise<unknown>} show
 * @property {() => unknown} fit
 * @property {() => unknown} close
 */

const ROOT = { class: "estoc-view", tabindex: -1 };
const STEPS = new Map([["ArrowUp", 1], ["ArrowDown", -1]]);
const PAUSE = 250; // ms without a change before a form sends itself, so that a run of arrow keys is one request

/** Keeps an element in step with a view, and turns what the user does in it into requests. */
export default class Renderer {
  element = element("div", ROOT);

  /** @type {import("./drawing.mjs").Memory} */
  #memory = { drafts: {}, typed: {}, folds: {}, armed: null, pending: new Set() };
  #drawing = new Drawing([], this.#memory);
  #problems = { fetch: "", send: "" };

  /** The key of the field that stopped a form from being sent. */
  #wrongField = "";

  /** @type {Set<string>} The guarded forms that were typed in, which may since have left the view. */
  #guarded = new Set();

  /** @type {{asked: string, told: string} | null} The last fetch since a refusal, as JSON. */
  #sinceRefusal = null;

  /** @type {View} */
  #view = { title: "Estoc", children: [] };

  /** @type {Promise<void> | null} */
  #fetching = null;
  #stale = false;
  #pointing = false;

  /** @type {{form: string, timer: ReturnType<typeof setTimeout>} | null} */
  #unsent = null;
  #source;
  #frame;

  /**
   * @param {Source} source
   * @param {Frame} frame
   */
  constructor(source, frame) {
    this.#source = source;
    this.#frame = frame;
    this.element.addEventListener("click", event => this.#onClick(event));
    this.element.addEventListener("pointerdown", () => this.#pointing = true);
    this.element.addEventListener("input", event => this.#onInput(event));
    this.element.addEventListener("change", event => this.#onChange(event));
    this.element.addEventListener("keydown", event => this.#onKey(event));
  }

  /** Fetch the view and draw it. All the calls made during a fetch share one more. */
  refresh() {
    this.#stale = true;
    return this.#fetching ??= this.#fetchUntilFresh().finally(() => this.#fetching = null);
  }

  /** Whether a guarded form holds changes that were not sent. */
  get unsaved() {
    return [...this.#guarded].some(id => Object.keys(this.#memory.drafts[id] ?? {}).length > 0);
  }

  /** @returns {Writing} What the user has typed, in a form that can be stored */
  get writing() {
    const { drafts, typed, folds } = this.#memory;
    return { drafts, typed, folds, guarded: [...this.#guarded] };
  }

  set writing({ guarded, ...memory }) {
    Object.assign(this.#memory, memory);
    this.#guarded = new Set(guarded);
  }

  /** Forget what the user has typed and not sent. */
  forget() {
    this.#sendUnsent();
    Object.assign(this.#memory, { drafts: {}, armed: null });
    this.#problems.send = this.#wrongField = "";
  }

  /** Put the keyboard where the view asks for it. */
  focus() {
    const wanted = this.element.querySelector("[data-focus]") ?? (this.#view.focus && this.element);
    if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
  }

  async #fetchUntilFresh() {
    while (this.#stale) {
      this.#stale = false;
      try {
        const { drafts, folds } = this.#memory;
        const asked = JSON.stringify({ ...drafts, folds });
        const view = await this.#source.fetch(JSON.parse(asked));
        if (!view) {
          if (!this.#stale) await this.#frame.close(); // something new may have come for it meanwhile
          continue;
        }
        this.#view = view;
        // What was not sent during an outage failed of that outage.
        if (this.#problems.fetch) this.#problems = { fetch: "", send: "" };
        if (this.#problems.send) this.#reviewRefusal(asked, JSON.stringify(view));
      } catch (error) {
        this.#problems.fetch = errorText(error);
      }
      this.#draw();
      await this.#frame.show(this.#view);
    }
  }

  /**
   * Clear the refusal once the same fetch has another answer: the fight has moved on.
   * @param {string} asked
   * @param {string} told
   */
  #reviewRefusal(asked, told) {
    if (this.#sinceRefusal?.asked === asked && this.#sinceRefusal.told !== told) this.#problems.send = "";
    this.#sinceRefusal = { asked, told };
  }

  #draw() {
    const page = this.element.ownerDocument; // version 14 can move a window out of the game's page
    const focused = this.element.contains(page.activeElement) && page.activeElement;
    const key = focused && focused.getAttribute("data-key");
    this.#drawing = new Drawing(this.#view.children, this.#memory);
    if (!this.#drawing.problems.has(this.#wrongField)) this.#wrongField = "";
    const problem = this.#problems.fetch || this.#drawing.problems.get(this.#wrongField) || this.#problems.send;
    const alert = element("p", { class: "ev-problem", role: "alert", hidden: !problem }, problem);
    patch(this.element, element("div", ROOT, alert, ...this.#drawing.elements));
    if (!focused || (focused === page.activeElement && !focused.matches(":disabled"))) return;
    // Never on another button: Enter, pressed again, must not start an action that nobody chose.
    const same = key && this.element.querySelector(`[data-key="${CSS.escape(key)}"]:enabled:not([hidden] *)`);
    /** @type {HTMLElement} */ (same || this.element).focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    const { key = "", fold, page } = button.dataset;
    if (!fold && !page) {
      // After the first half of a double click, another action may lie under the pointer.
      if (event.detail < 2 || this.#drawing.buttons.get(key)?.node.repeats) this.#press(button);
      return;
    }
    if (fold) this.#memory.folds[fold] = !this.#memory.folds[fold];
    if (page) (this.#memory.drafts.tabs ??= {})[button.parentElement?.dataset.tabs ?? ""] = page;
    this.#draw();
    this.#frame.fit();
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    this.#pointing = false;
    // Foundry would cycle tokens on Tab and pause the game on Space.
    if (["Tab", " ", "Enter"].includes(event.key)) event.stopPropagation();
    if (STEPS.has(event.key)) this.#step(event);
    if (event.key !== "Enter") return;
    if (event.repeat) return event.preventDefault();
    if (!(event.target instanceof HTMLInputElement)) return;
    const button = event.target.closest("[data-form]")?.querySelector(".ev-button")
      // A slider's form sends itself, and has no button: Enter is for the window's leading one.
      ?? (event.target.type === "range" && this.element.querySelector(".ev-button[data-focus]"));
    if (button instanceof HTMLButtonElement) this.#press(button);
  }

  /** @param {KeyboardEvent} event  An arrow key, which raises or lowers a number */
  #step(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const node = this.#formOf(field)?.fields.get(field.name);
    if (node?.node !== "number") return;
    event.preventDefault();
    field.value = stepped(field.value, node, STEPS.get(event.key) ?? 0);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** @param {Event} event */
  #onInput(event) {
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (event.target);
    const form = this.#formOf(field);
    const node = form?.fields.get(field.name);
    if (!form || !node) return;
    const { id, live, guarded } = form.node;
    // Another form's change may take fields out of view, so nothing in them is left unsent or wrong.
    if (this.#unsent && this.#unsent.form !== id) this.#sendUnsent();
    const around = field.closest("[data-form]")?.parentElement?.closest("[data-form]");
    const wrong = around && this.#formOf(around)?.node.carried && this.#wrongIn(around);
    if (wrong) return this.#pointOut(wrong);
    const key = field.dataset.key ?? "";
    const draft = this.#memory.drafts[id] ??= {};
    draft[field.name] = valueOf(field, node);
    this.#memory.typed[key] = field.value;
    if (guarded) this.#guarded.add(id);
    if (guarded && isAsDescribed(field, node)) delete draft[field.name];
    this.#memory.armed = null;
    this.#problems.send = "";
    this.#draw();
    if (live && !this.#drawing.problems.has(key)) this.refresh();
  }

  /** @param {Event} event */
  #onChange(event) {
    const field = /** @type {Element} */ (event.target);
    // Foundry hears no key, not even T to target, while a field has the keyboard.
    if (this.#pointing && field.matches("select, [type=range], [type=checkbox]")) {
      this.element.focus({ preventScroll: true });
      if (field.matches("[type=range]")) this.focus();
    }
    const form = this.#formOf(field)?.node;
    if (!form?.intent) return;
    if (this.#unsent?.form === form.id) clearTimeout(this.#unsent.timer);
    else this.#sendUnsent();
    this.#unsent = { form: form.id, timer: setTimeout(() => this.#sendUnsent(), PAUSE) };
  }

  /** @param {Element} field */
  #formOf(field) {
    return this.#drawing.forms.get(field.closest("[data-form]")?.getAttribute("data-form") ?? "");
  }

  /** Send the form that was about to send itself. Refused or not, it then shows what the daemon holds. */
  async #sendUnsent() {
    if (!this.#unsent) return;
    const id = this.#unsent.form;
    clearTimeout(this.#unsent.timer);
    this.#unsent = null;
    const form = this.#drawing.forms.get(id);
    if (!form?.node.intent) return;
    const wrong = this.#wrongIn(this.element.querySelector(`[data-form="${CSS.escape(id)}"]`));
    if (wrong) return this.#pointOut(wrong);
    const sent = JSON.stringify(this.#memory.drafts[id]);
    const done = await this.#send(form.node.intent, form.values, foundry.utils.randomID());
    await this.refresh();
    if (JSON.stringify(this.#memory.drafts[id]) === sent) delete this.#memory.drafts[id];
    this.#draw();
    if (!done) await this.refresh(); // the answer with no draft is the one that later ones are compared with
  }

  /** @param {HTMLButtonElement} pressed */
  async #press(pressed) {
    const memory = this.#memory;
    const button = this.#drawing.buttons.get(pressed.dataset.key ?? "");
    if (!button?.node.intent || memory.pending.has(button.node.id)) return;
    const { node, form, requestId } = button;
    const wrong = this.#wrongIn(pressed.closest("[data-form]"));
    if (wrong) return this.#pointOut(wrong);
    memory.armed = node.confirm && memory.armed !== node.id ? node.id : null;
    if (memory.armed) return this.#draw();

    memory.pending.add(node.id);
    this.#draw();
    await this.#sendUnsent();
    const done = await this.#send(button.node.intent, form?.values ?? {}, requestId);
    if (done && form?.node.paged) for (const name in form.values) delete memory.drafts[form.node.id]?.[name];
    else if (done && form) delete memory.drafts[form.node.id];
    if (done) for (const [id, name] of node.resets ?? []) delete memory.drafts[id]?.[name];
    await (done && node.closes ? this.#frame.close() : this.refresh());
    memory.pending.delete(node.id);
    this.#draw();
  }

  /** @param {Element | null} form */
  #wrongIn(form) {
    const fields = [...form?.querySelectorAll("input") ?? []];
    return fields.find(field => this.#drawing.problems.has(field.dataset.key ?? ""));
  }

  /**
   * Say what is wrong with a field, which may be on another tab or folded away.
   * @param {HTMLInputElement} field
   */
  #pointOut(field) {
    for (let part = field.parentElement; part; part = part.parentElement) {
      const opener = part.hidden && this.element.querySelector(`[data-key="${CSS.escape(part.dataset.opener ?? "")}"]`);
      if (opener instanceof HTMLElement) opener.click();
    }
    this.#wrongField = field.dataset.key ?? "";
    this.#draw();
    this.#frame.fit();
    field.focus();
  }

  /**
   * @param {import("./description.js").Intent} intent
   * @param {import("./description.js").Values} values
   * @param {string} id
   */
  async #send(intent, values, id) {
    this.#problems.send = "";
    try {
      await this.#source.send(intent, values, id);
      return true;
    } catch (error) {
      this.#problems.send = errorText(error);
      this.#sinceRefusal = null;
      return false;
    }
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {import("./drawing.mjs").Field} node
 */
function valueOf(field, node) {
  if (field instanceof HTMLSelectElement) return JSON.parse(field.value);
  if (node.node === "check") return field.checked;
  if (node.node === "number") return readNumber(field.value, node);
  return node.node === "slider" ? field.valueAsNumber : field.value;
}

/**
 * Whether a field is back to what the view gave it.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {import("./drawing.mjs").Field} node
 */
function isAsDescribed(field, node) {
  if (node.node === "check") return valueOf(field, node) === Boolean(node.value);
  return node.node === "select" ? valueOf(field, node) === node.value : field.value === String(node.value ?? "");
}
