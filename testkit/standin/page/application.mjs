import { formValues, h } from "./dom.mjs";
import { fault, only, strict, strictClass } from "./strict.mjs";
import { mergeObject } from "./utils.mjs";

const PARTS = {
  window: "title icon frame positioned resizable minimizable contentClasses",
  position: "width height left top",
  form: "handler submitOnChange closeOnSubmit"
};
const open = new Set();
let count = 0;
let front = 100;

export const closeWindows = () => open.forEach(app => app.options.window.frame && app.close());

function inheritedOptions(Class, given) {
  const chain = [given];
  for (let at = Class; ; at = Object.getPrototypeOf(at)) {
    if (Object.hasOwn(at, "DEFAULT_OPTIONS")) chain.unshift(at.DEFAULT_OPTIONS);
    if (at === ApplicationV2) break;
  }
  const options = {};
  for (const link of chain) for (const [key, value] of Object.entries(link)) {
    // Callers may pass options of their own; Foundry's are checked where a class declares them.
    if (link !== given) only(Class.name, link, "id tag classes window position actions form");
    if (key in PARTS) only(`${Class.name}'s ${key}`, value, PARTS[key]);
    options[key] = key in PARTS || key === "actions" ? mergeObject({ ...options[key] }, value) : value;
  }
  return Object.freeze({ ...options, classes: chain.flatMap(link => link.classes ?? []) });
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    tag: "div",
    actions: {},
    form: {},
    window: { title: "", frame: true, positioned: true, contentClasses: [] },
    position: { width: "auto", height: "auto" }
  };

  #element = null;
  #id;
  #queue = Promise.resolve();

  constructor(options = {}) {
    this.options = inheritedOptions(new.target, options);
    this.position = { ...this.options.position };
    this.#id = this.options.id.replace("{id}", ++count);
  }

  get id() { return this.#id; }
  get element() { return this.#element; }
  get rendered() { return open.has(this); }
  get minimized() { return Boolean(this.#element?.classList.contains("minimized")); }
  get title() { return game.i18n.localize(this.options.window.title); }

  render(options = {}) {
    const given = typeof options === "boolean" ? { force: options } : only("render", options, "force window position");
    return this.#enqueue(() => this.#render({ ...given, isFirstRender: !this.rendered }));
  }

  close(options = {}) {
    only("close", options, "animate submitted");
    return this.#enqueue(() => {
      if (!open.delete(this)) return;
      this.#element.remove();
      this.#element = null;
      this._onClose(options);
    });
  }

  setPosition(position = {}) {
    const at = Object.assign(this.position, only("setPosition", position, PARTS.position));
    const element = this.#element;
    for (const side of ["width", "height"]) element.style[side] = at[side] === "auto" ? "" : `${at[side]}px`;
    const place = (wanted, room) => Math.max(0, Math.min(wanted ?? room / 2, room));
    at.left = place(at.left, innerWidth - element.offsetWidth);
    at.top = place(at.top, innerHeight - element.offsetHeight);
    Object.assign(element.style, { left: `${at.left}px`, top: `${at.top}px` });
    return at;
  }

  async minimize() { this.#element?.classList.add("minimized"); }
  async maximize() { this.#element?.classList.remove("minimized"); }
  bringToFront() { this.#element.style.zIndex = ++front; }

  async _prepareContext() { return {}; }
  async _renderHTML() { fault(`${this.constructor.name} must define _renderHTML`); }
  _replaceHTML() { fault(`${this.constructor.name} must define _replaceHTML`); }
  async _onFirstRender() {}
  async _onRender() {}
  _onClose() {}

  #enqueue(job) {
    const done = this.#queue.then(job).then(() => this);
    this.#queue = done.catch(() => {});
    return done.then(app => app); // A promise of its own, so that an ignored failure is still an unhandled one.
  }

  async #render(options) {
    if (options.isFirstRender && !options.force) return;
    const context = await this._prepareContext(options);
    const element = this.#element ??= this.#frame();
    const result = await this._renderHTML(context, options);
    this._replaceHTML(result, element.querySelector(".window-content") ?? element, options);
    // As in Foundry, the title is read once, unless a render gives another.
    const title = options.window?.title ?? (options.isFirstRender ? this.title : null);
    if (title !== null) element.querySelector(".window-title")?.replaceChildren(title);
    if (options.isFirstRender) {
      document.getElementById(this.id)?.remove();
      document.body.append(element);
      if (element instanceof HTMLDialogElement) element.show();
      open.add(this);
    }
    if (this.options.window.positioned) this.setPosition(options.position);
    if (options.force) await this.maximize().then(() => this.bringToFront());
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
  }

  #frame() {
    const { tag, classes, window, form } = this.options;
    const element = h(tag, { id: this.id, class: [...window.frame ? ["application"] : [], ...classes].join(" ") });
    const title = h("h1", { class: "window-title" });
    const close = h("button", { "type": "button", "class": "header-control", "data-action": "close" }, "✕");
    title.ondblclick = () => this.minimized ? this.maximize() : this.minimize();
    if (window.frame) element.append(
      h("header", { class: "window-header", onpointermove: event => this.#drag(event) }, title, close),
      h("section", { class: ["window-content", ...window.contentClasses].join(" ") })
    );
    element.addEventListener("pointerdown", () => this.bringToFront());
    element.addEventListener("click", event => this.#click(event));
    if (tag === "form") element.addEventListener("submit", event => this.#submit(event));
    if (tag === "form" && form.submitOnChange) element.addEventListener("change", event => this.#submit(event));
    return element;
  }

  #drag(event) {
    if (event.buttons !== 1 || event.target.matches("button")) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    this.setPosition({ left: this.position.left + event.movementX, top: this.position.top + event.movementY });
  }

  #click(event) {
    const target = event.target.closest("[data-action]");
    const action = target?.dataset.action;
    if (action === "close") this.close();
    else if (action === "tab") fault("The action tab is reserved by Foundry");
    else this.options.actions[action]?.call(this, event, target);
  }

  async #submit(event) {
    event.preventDefault();
    const { handler, closeOnSubmit } = this.options.form;
    await handler?.call(this, event, this.#element, strict("formData", { object: formValues(this.#element) }));
    if (closeOnSubmit) await this.close({ submitted: true });
  }
}
strictClass(ApplicationV2, { extensible: true });
