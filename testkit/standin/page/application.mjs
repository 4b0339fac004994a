/** `ApplicationV2`, the base class of Foundry's windows. */
import { formValues, h } from "./dom.mjs";
import { mergeObject, required } from "./objects.mjs";
import { fault, checkOptions, strict, strictClass } from "./strict.mjs";

/** @type {Record<string, string>} */
const PARTS = {
  window: "title icon frame positioned resizable minimizable contentClasses",
  position: "width height left top",
  form: "handler submitOnChange closeOnSubmit"
};

/** @type {Set<ApplicationV2>} */
const open = new Set();
let count = 0;
let front = 100;

export const closeWindows = () => open.forEach(app => app.options.window.frame && app.close());

/**
 * Merge the `DEFAULT_OPTIONS` of a class and its ancestors with those given.
 * @param {typeof ApplicationV2} Class
 * @param {Json} given
 * @returns {Json}
 */
function inheritedOptions(Class, given) {
  const chain = [given];
  for (let at = Class; ; at = Object.getPrototypeOf(at)) {
    if (Object.hasOwn(at, "DEFAULT_OPTIONS")) chain.unshift(at.DEFAULT_OPTIONS);
    if (at === ApplicationV2) break;
  }

  /** @type {Json} */
  const options = {};
  for (const link of chain) for (const [key, value] of Object.entries(link)) {
    // Callers may pass options of their own; Foundry's are checked where a class declares them.
    if (link !== given) checkOptions(Class.name, link, "id tag classes window position actions form");
    if (key in PARTS) checkOptions(`${Class.name}'s ${key}`, value, PARTS[key]);
    options[key] = key in PARTS || key === "actions" ? mergeObject({ ...options[key] }, value) : value;
  }
  return Object.freeze({ ...options, classes: chain.flatMap(link => link.classes ?? []) });
}

export class ApplicationV2 {
  /** @type {Json} */
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    tag: "div",
    actions: {},
    form: {},
    window: { title: "", frame: true, positioned: true, contentClasses: [] },
    position: { width: "auto", height: "auto" }
  };

  /** @type {HTMLElement | null} */
  #element = null;
  #id;

  /** @type {Promise<unknown>} */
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

  /** @param {Json | boolean} [options] */
  render(options = {}) {
    const given = typeof options === "boolean" ? { force: options } : options;
    checkOptions("render", given, "force window position");
    return this.#enqueue(() => this.#render({ ...given, isFirstRender: !this.rendered }));
  }

  close(options = {}) {
    checkOptions("close", options, "animate submitted");
    return this.#enqueue(() => {
      if (!open.delete(this)) return;
      this.#element?.remove();
      this.#element = null;
      this._onClose(options);
    });
  }

  setPosition(position = {}) {
    const at = Object.assign(this.position, checkOptions("setPosition", position, PARTS.position));
    const element = required(this.#element);
    for (const side of ["width", "height"]) element.style.setProperty(side, at[side] === "auto" ? "" : `${at[side]}px`);
    /** @type {(wanted: number | undefined, room: number) => number} */
    const place = (wanted, room) => Math.max(0, Math.min(wanted ?? room / 2, room));
    at.left = place(at.left, innerWidth - element.offsetWidth);
    at.top = place(at.top, innerHeight - element.offsetHeight);
    Object.assign(element.style, { left: `${at.left}px`, top: `${at.top}px` });
    return at;
  }

  async minimize() { this.#element?.classList.add("minimized"); }
  async maximize() { this.#element?.classList.remove("minimized"); }
  bringToFront() { required(this.#element).style.zIndex = String(++front); }

  /** @param {Json} _options */
  async _prepareContext(_options) { return {}; }

  /**
   * @param {object} _context
   * @param {Json} _options
   * @returns {Promise<unknown>}
   */
  async _renderHTML(_context, _options) { fault(`${this.constructor.name} must define _renderHTML`); }

  /**
   * @param {unknown} _result
   * @param {Element} _content
   * @param {Json} _options
   */
  _replaceHTML(_result, _content, _options) { fault(`${this.constructor.name} must define _replaceHTML`); }

  /**
   * @param {object} _context
   * @param {Json} _options
   */
  async _onFirstRender(_context, _options) {}

  /**
   * @param {object} _context
   * @param {Json} _options
   */
  async _onRender(_context, _options) {}

  /** @param {Json} _options */
  _onClose(_options) {}

  /** @param {() => unknown} job */
  #enqueue(job) {
    const done = this.#queue.then(job).then(() => this);
    this.#queue = done.catch(() => {});
    return done.then(app => app); // A promise of its own, so that an ignored failure is still an unhandled one.
  }

  /** @param {Json} options */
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
    const header = h("header", { class: "window-header" }, title, close);
    header.onpointermove = event => this.#drag(event, header);
    const content = h("section", { class: ["window-content", ...window.contentClasses].join(" ") });
    if (window.frame) element.append(header, content);
    element.addEventListener("pointerdown", () => this.bringToFront());
    element.addEventListener("click", event => this.#click(event));
    if (tag === "form") element.addEventListener("submit", event => this.#submit(event));
    if (tag === "form" && form.submitOnChange) element.addEventListener("change", event => this.#submit(event));
    return element;
  }

  /**
   * @param {PointerEvent} event
   * @param {Element} header
   */
  #drag(event, header) {
    if (event.buttons !== 1 || event.target instanceof HTMLButtonElement) return;
    header.setPointerCapture(event.pointerId);
    this.setPosition({ left: this.position.left + event.movementX, top: this.position.top + event.movementY });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const target = /** @type {Element} */ (event.target).closest("[data-action]");
    const action = target?.getAttribute("data-action");
    if (action === "close") this.close();
    else if (action === "tab") fault("The action tab is reserved by Foundry");
    else if (action) this.options.actions[action]?.call(this, event, target);
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    const { handler, closeOnSubmit } = this.options.form;
    const form = /** @type {HTMLFormElement} */ (this.#element);
    await handler?.call(this, event, form, strict("formData", { object: formValues(form) }));
    if (closeOnSubmit) await this.close({ submitted: true });
  }
}
strictClass(ApplicationV2, { extensible: true });
