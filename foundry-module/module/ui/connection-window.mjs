/** The connection's state: a line above the list of players, and a window that says what to do about it. */
import { element, t } from "../dom.mjs";
import { connection } from "../link/connection.mjs";
import { whyUnavailable, service } from "../link/requests.mjs";
import ViewWindow from "../views/view-window.mjs";
import { connectionTips } from "./connection-tips.mjs";
import { showInstallationCheck } from "./installation-check.mjs";
import { offerPracticeOnce, openPractice } from "./practice.mjs";

/** @import { Button, Node as Part } from "../views/description.js" */

const indicator = element("button", { "type": "button", "id": "estoc-indicator", "aria-live": "polite" });
indicator.addEventListener("click", () => openConnection());

/** @type {ViewWindow | undefined} */
let window;
let lastState = "";

/** @type {Record<string, (intent: any, values: any) => unknown>} */
const BUTTONS = {
  pair: (_intent, { code }) => connection.pair(code.trim()).then(() => offerPracticeOnce(() => window?.close())),
  retry: () => connection.wake(),
  takeOver: () => connection.takeOver(),
  settle: ({ choice }) => connection.settle(choice),
  practice: () => openPractice().then(() => window?.close()),
  check: () => showInstallationCheck()
};

/**
 * @param {unknown} _players
 * @param {HTMLElement} html
 */
export function addIndicator(_players, html) {
  html.prepend(indicator);
}

export async function openConnection() {
  window ??= new ViewWindow({
    id: "estoc-connection",
    fetch: async () => ({ title: t("Connection.Title"), width: 440, children: describe() }),
    send: async (intent, values) => BUTTONS[String(intent.type)](intent, values)
  });
  await window.open();
}

export function showConnection() {
  const now = state();
  indicator.dataset.state = now;
  indicator.textContent = t(`State.${now}`);
  // Nothing is served until the GM has chosen.
  if (now === "mismatch" && lastState !== now) openConnection();
  else window?.refresh();
  lastState = now;
}

function state() {
  if (service.available) return "ready";
  if (!game.user.isGM) return game.users.activeGM ? "noDaemon" : "noGM";
  return ["writing", "standby"].includes(connection.state) ? "connecting" : connection.state;
}

/**
 * @param {string} text
 * @param {import("../views/description.js").Tone} [tone]
 * @returns {Part}
 */
const line = (text, tone) => ({ node: "text", text, tone });

/**
 * @param {string} type
 * @param {string} label
 * @param {Partial<Button>} [more]
 * @returns {Part}
 */
const button = (type, label, more = {}) => ({ node: "button", id: type, label, intent: { type }, ...more });

/** @returns {Part[]} */
function describe() {
  if (!game.user.isGM) {
    return [service.available ? line(t("Connection.Ready"), "good") : line(whyUnavailable(), "warning")];
  }
  const through = service.writer && connection.state !== "writing"
    ? [line(t("Connection.Through", { name: service.writer.user.name }), "good")]
    : [];
  const practice = service.available ? [button("practice", t("Practice.Open"))] : [];
  const check = [button("check", t("Check.Title")), line(t("Check.Hint"), "quiet")];
  return [...through, ...describeOwnSocket(), ...practice, ...check];
}

/** @returns {Part[]} */
function describeOwnSocket() {
  const { reason, address } = connection;
  const tips = connectionTips().map(tip => line(`• ${tip}`));
  const refusal = reason?.type === "error" ? [line(reason.text, "bad")] : [];
  if (reason?.type === "welcome") return [line(t("Connection.Writing", { version: reason.version, address }), "good")];
  if (reason?.type === "standby") {
    return [line(t("Connection.Standby", { name: reason.writer })), button("takeOver", t("Connection.TakeOver"))];
  }
  if (reason?.type === "mismatch") {
    return [line(reason.title, "strong"), line(reason.text), ...reason.choices.map(({ choice, label }) => (
      button("settle", label, { id: choice, intent: { type: "settle", choice }, confirm: t("Connection.Confirm") })
    ))];
  }
  if (connection.state === "connecting") return [line(t("State.connecting"))];
  if (connection.state !== "unpaired") {
    const why = refusal.length ? refusal : [line(t("Connection.Unreachable", { address }), "bad"), ...tips];
    return [...why, line(t("Connection.KeepsTrying"), "quiet"), button("retry", t("Connection.Retry"))];
  }
  return [
    ...refusal,
    line(t("Connection.HowToPair")),
    {
      node: "form",
      id: "pair",
      children: [
        { node: "entry", name: "code", label: t("Connection.Code"), focus: true },
        button("pair", t("Connection.Pair"), { primary: true })
      ]
    },
    { node: "fold", id: "advice", title: t("Connection.Trouble"), children: tips }
  ];
}
