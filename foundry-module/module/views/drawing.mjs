import { element, t } from "../dom.mjs";
import { drawChart, drawDiagram, drawFigures, drawMeter, drawShares } from "./figures.mjs";
import { numberProblem } from "./numbers.mjs";
import { drawPlot } from "./plot.mjs";

/** @typedef {import("./description.js").Datum} Datum */
/** @typedef {import("./description.js").Node} Node */
/** @import * as nodes from "./description.js" */
/** @typedef {import("./description.js").Values} Values */
/** @typedef {nodes.TextField | nodes.Number | nodes.Check | nodes.Slider | nodes.Select} Field */
/** @typedef {{node: nodes.Form, values: Values, fields: Map<string, Field>}} Form */

/**
 * What the user has done in a window, which no refresh may undo.
 * @typedef {object} Memory
 * @property {import("./description.js").Drafts} drafts
 * @property {Record<string, string>} typed  The text of each number that has a draft, by its key.
 * @property {Record<string, boolean>} folds
 * @property {string | null} armed  The button that waits for its second press.
 * @property {Set<string>} pending  The buttons whose answer has not come yet.
 */

/** One drawing of a view: its elements, and the buttons and forms that they stand for. */
export default class Drawing {
  /** @type {Map<string, {node: nodes.Button, form: Form | null, requestId: string}>} */
  buttons = new Map();

  /** @type {Map<string, Form>} */
  forms = new Map();

  /** @type {Map<string, string>} What is wrong with fields, by their keys. */
  problems = new Map();

  /** @type {Map<string, number>} */
  #sliders = new Map();

  /** @type {Form | null} */
  #form = null;
  #memory;

  /**
   * @param {Node[]} nodes
   * @param {Memory} memory
   */
  constructor(nodes, memory) {
    this.#memory = memory;
    this.elements = this.#all(nodes);
  }

  /**
   * @param {Node[]} [nodes]
   * @returns {Element[]}
   */
  #all(nodes = []) {
    return nodes.map(node => this.#one(node));
  }

  /**
   * @param {Node[]} nodes
   * @param {Parameters<typeof element>[1]} [attributes]
   */
  #stack(nodes, attributes) {
    return element("div", { class: "ev-stack", ...attributes }, ...this.#all(nodes));
  }

  /** @param {Node} node */
  #one(node) {
    switch (node.node) {
      case "text": return element("p", { "class": "ev-text", "data-tone": node.tone, "title": node.hint }, node.text);
      case "tag": return element("span", { "class": "ev-tag", "data-tone": node.tone }, node.text);
      case "meter": return drawMeter(node);
      case "figures": return drawFigures(node);
      case "shares": return drawShares(node);
      case "chart": return drawChart(node, this.#sliders.get(node.follows ?? ""));
      case "plot": return drawPlot(node);
      case "diagram": return drawDiagram(node);
      case "entry": return this.#entry(node);
      case "number": return this.#number(node);
      case "check": return this.#check(node);
      case "slider": return this.#slider(node);
      case "select": return this.#select(node);
      case "button": return this.#button(node);
      case "table": return this.#table(node);
      case "box": return this.#box(node);
      case "fold": return this.#fold(node);
      case "tabs": return this.#tabs(node);
      case "form": return this.#drawForm(node);
    }
  }

  /**
   * The value to show in a field, which its form remembers.
   * @param {Field} field
   * @param {Datum} blank
   * @param {(draft: Datum) => boolean} [fits]  A draft may outlive the option or the limit that allowed it.
   */
  #value(field, blank, fits = () => true) {
    const { name, value } = field;
    if (!this.#form) return value ?? blank;
    const { node, values, fields } = this.#form;
    fields.set(name, field);
    const draft = this.#memory.drafts[node.id]?.[name];
    if (draft !== undefined && fits(draft)) return values[name] = draft;
    if (!node.sparse) values[name] = value ?? blank;
    return value ?? blank;
  }

  /** @param {{name: string}} field */
  #key({ name }) {
    return `${this.#form?.node.id}/${name}`;
  }

  /** @param {{name: string, focus?: boolean}} field */
  #named(field) {
    return { "name": field.name, "data-key": this.#key(field), "data-focus": field.focus };
  }

  /**
   * @param {{name: string, label: string, focus?: boolean, required?: boolean}} field
   * @param {Parameters<typeof element>[1]} attributes
   */
  #input(field, attributes) {
    const { required } = field;
    const input = element("input", { ...this.#named(field), required, autocomplete: "off", ...attributes });
    const look = input.type === "checkbox" ? "ev-check" : "ev-field";
    return element("label", { class: look }, element("span", {}, field.label), input);
  }

  /** @param {nodes.TextField} field */
  #entry(field) {
    const value = this.#value(field, "");
    if (field.required && !value) this.problems.set(this.#key(field), t("Form.Empty", { label: field.label }));
    return this.#input(field, { type: "text", maxlength: 200, value });
  }

  /** @param {nodes.Check} field */
  #check(field) {
    const { disabled } = field;
    return this.#input(field, { type: "checkbox", checked: this.#value(field, false, () => !disabled), disabled });
  }

  /** @param {nodes.Number} field */
  #number(field) {
    const key = this.#key(field);
    const value = String(this.#value(field, null) ?? "");
    const drafted = this.#memory.drafts[this.#form?.node.id ?? ""]?.[field.name] !== undefined;
    const text = drafted ? this.#memory.typed[key] ?? value : value;
    const problem = (drafted || !text) && numberProblem(text, field);
    if (problem) this.problems.set(key, problem);
    return this.#input(field, {
      "type": "text",
      "role": "spinbutton",
      "inputmode": (field.least ?? -1) >= 0 && "decimal", // that keypad has no minus
      "aria-invalid": drafted && Boolean(problem) && "true",
      "placeholder": field.placeholder,
      "value": text
    });
  }

  /** @param {nodes.Slider} field */
  #slider(field) {
    const { label, most, rest, disabled } = field;
    const value = Number(this.#value(field, 0, draft => Number(draft) <= most));
    this.#sliders.set(field.name, value);
    return element(
      "label",
      { class: "ev-slider" },
      element("span", {}, `${label} `, element("b", {}, `${value}`)),
      rest && element("span", {}, `${rest} `, element("b", {}, `${most - value}`)),
      element("input", { ...this.#named(field), "type": "range", "max": most, value, disabled, "aria-label": label })
    );
  }

  /** @param {nodes.Select} field */
  #select(field) {
    const chosen = this.#value(field, null, draft => field.options.some(([value]) => value === draft));
    const select = element("select", { ...this.#named(field), disabled: field.disabled });
    /** @type {Map<string, Element>} */
    const headings = new Map([["", select]]);
    for (const [value, label, heading] of field.options) {
      if (!headings.has(heading)) headings.set(heading, select.appendChild(element("optgroup", { label: heading })));
      const option = element("option", { value: JSON.stringify(value), selected: value === chosen }, label);
      headings.get(heading)?.append(option);
    }
    return element("label", { class: "ev-field" }, element("span", {}, field.label), select);
  }

  /** @param {nodes.Button} node */
  #button(node) {
    const armed = this.#memory.armed === node.id;
    this.buttons.set(node.id, { node, form: this.#form, requestId: foundry.utils.randomID() });
    return element("button", {
      "type": "button",
      "class": "ev-button",
      "data-key": node.id,
      "data-primary": node.primary,
      "data-focus": node.focus,
      "data-tone": armed && "bad",
      "aria-busy": this.#memory.pending.has(node.id) && "true",
      "title": node.hint,
      "disabled": !node.intent
    }, element("span", {}, armed ? node.confirm : node.label), node.note && element("small", {}, node.note));
  }

  /** @param {nodes.Box} box */
  #box({ layout = "stack", title, children }) {
    return element("div", { class: `ev-${layout}` }, title && element("h4", {}, title), ...this.#all(children));
  }

  /** @param {nodes.Table} table */
  #table({ head, rows }) {
    const headings = head.map(text => element("th", { scope: "col" }, text));
    const lines = rows.map((row) => {
      const colspan = row.length === 1 && head.length;
      return element("tr", {}, ...this.#all(row).map(cell => element("td", { colspan }, cell)));
    });
    const top = head.length > 0 && element("thead", {}, element("tr", {}, ...headings));
    return element("table", { class: "ev-table" }, top, element("tbody", {}, ...lines));
  }

  /** @param {nodes.Fold} fold */
  #fold({ id, title, head, children }) {
    const open = this.#memory.folds[id] ?? false;
    const toggle = element("button", {
      "type": "button",
      "class": "ev-toggle",
      "data-key": `fold/${id}`,
      "data-fold": id,
      "aria-expanded": `${open}`,
      "aria-label": head && title,
      "title": head && title
    }, !head && title);
    const top = head ? element("div", { class: "ev-head" }, ...this.#all(head), toggle) : toggle;
    const body = this.#stack(children, { "class": "ev-stack ev-body", "hidden": !open, "data-opener": `fold/${id}` });
    return element("div", { "class": "ev-fold", "data-key": `folded/${id}` }, top, body);
  }

  /** @param {nodes.Tabs} tabs */
  #tabs({ id, children }) {
    const shown = children.find(tab => tab.id === this.#memory.drafts.tabs?.[id]) ?? children[0];
    const buttons = children.map(tab => element("button", {
      "type": "button",
      "data-key": `tab/${tab.id}`,
      "data-page": tab.id,
      "aria-current": tab === shown && "true"
    }, tab.title));
    const pages = children.map(tab => (
      this.#stack(tab.children, { "hidden": tab !== shown, "data-opener": `tab/${tab.id}` })
    ));
    return element("div", { class: "ev-tabs" }, element("nav", { "data-tabs": id }, ...buttons), ...pages);
  }

  /** @param {nodes.Form} node */
  #drawForm(node) {
    const outer = this.#form;
    // The view may have been asked for before the last change on the page that it replaces.
    const values = node.carried ? { ...node.carried, ...this.#memory.drafts[node.id] } : {};
    this.forms.set(node.id, this.#form = { node, values, fields: new Map() });
    const form = this.#stack(node.children, { "data-form": node.id });
    this.#form = outer;
    return form;
  }
}
