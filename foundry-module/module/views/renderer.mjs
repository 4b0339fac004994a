import { element, errorText } from "../dom.mjs";
import Drawing from "./drawing.mjs";
import { patch } from "./patch.mjs";

/** @typedef {import("./description.js").View} View */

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
const PAUSE = 250; // ms without a change before a form sends itself, so that a run of arrow keys is one request

/** Keeps an element in step with a view, and turns what the user does in it into requests. */
export default class Renderer {
  element = element("div", ROOT);

  /** @type {import("./drawing.mjs").Memory} */
  #memory = { drafts: {}, folds: {}, armed: null, pending: new Set() };
  #drawing = new Drawing([], this.#memory);
  #problems = { fetch: "", send: "" };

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

  /** Forget what the user has typed and not sent. */
  forget() {
    this.#sendUnsent();
    Object.assign(this.#memory, { drafts: {}, armed: null });
    this.#problems.send = "";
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
          await this.#frame.close();
          continue;
        }
        this.#view = view;
        this.#problems.fetch = "";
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
    const problem = this.#problems.fetch || this.#problems.send;
    this.#drawing = new Drawing(this.#view.children, this.#memory);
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
    if (event.key !== "Enter") return;
    if (event.repeat) return event.preventDefault();
    if (!(event.target instanceof HTMLInputElement)) return;
    const button = event.target.closest("[data-form]")?.querySelector(".ev-button")
      // A slider's form sends itself, and has no button: Enter is for the window's leading one.
      ?? (event.target.type === "range" && this.element.querySelector(".ev-button[data-focus]"));
    if (button instanceof HTMLButtonElement) this.#press(button);
  }

  /** @param {Event} event */
  #onInput(event) {
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (event.target);
    const form = this.#formOf(field);
    if (!form) return;
    (this.#memory.drafts[form.id] ??= {})[field.name] = valueOf(field);
    this.#memory.armed = null;
    this.#draw();
    if (form.live && field.validity.valid) this.refresh();
  }

  /** @param {Event} event */
  #onChange(event) {
    const field = /** @type {Element} */ (event.target);
    // Foundry hears no key, not even T to target, while a field has the keyboard.
    if (this.#pointing && field.matches("select, [type=range], [type=checkbox]")) {
      this.element.focus({ preventScroll: true });
      if (field.matches("[type=range]")) this.focus();
    }
    const form = this.#formOf(field);
    if (!form?.intent) return;
    if (this.#unsent?.form === form.id) clearTimeout(this.#unsent.timer);
    else this.#sendUnsent();
    this.#unsent = { form: form.id, timer: setTimeout(() => this.#sendUnsent(), PAUSE) };
  }

  /** @param {Element} field */
  #formOf(field) {
    return this.#drawing.forms.get(field.closest("[data-form]")?.getAttribute("data-form") ?? "")?.node;
  }

  /** Send the form that was about to send itself. Refused or not, it then shows what the daemon holds. */
  async #sendUnsent() {
    if (!this.#unsent) return;
    const id = this.#unsent.form;
    clearTimeout(this.#unsent.timer);
    this.#unsent = null;
    const form = this.#drawing.forms.get(id);
    if (!form?.node.intent) return;
    const sent = JSON.stringify(this.#memory.drafts[id]);
    await this.#send(form.node.intent, form.values, foundry.utils.randomID());
    await this.refresh();
    if (JSON.stringify(this.#memory.drafts[id]) === sent) delete this.#memory.drafts[id];
    this.#draw();
  }

  /** @param {HTMLButtonElement} pressed */
  async #press(pressed) {
    const memory = this.#memory;
    const button = this.#drawing.buttons.get(pressed.dataset.key ?? "");
    if (!button?.node.intent || memory.pending.has(button.node.id)) return;
    const { node, form, requestId } = button;
    const fields = pressed.closest("[data-form]")?.querySelectorAll("input") ?? [];
    const wrong = [...fields].find(field => !field.validity.valid);
    if (wrong) return this.#pointOut(wrong);
    memory.armed = node.confirm && memory.armed !== node.id ? node.id : null;
    if (memory.armed) return this.#draw();

    memory.pending.add(node.id);
    this.#draw();
    await this.#sendUnsent();
    const done = await this.#send(button.node.intent, form?.values ?? {}, requestId);
    if (done && form) delete memory.drafts[form.node.id];
    await (done && node.closes ? this.#frame.close() : this.refresh());
    memory.pending.delete(node.id);
    this.#draw();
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
    field.reportValidity();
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

/** @param {HTMLInputElement | HTMLSelectElement} field */
function valueOf(field) {
  if (field instanceof HTMLSelectElement) return JSON.parse(field.value);
  if (field.type === "checkbox") return field.checked;
  if (field.type === "text") return field.value;
  return field.value === "" ? null : field.valueAsNumber;
}
