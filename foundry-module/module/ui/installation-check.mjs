/** "Check installation": a report, to paste into a bug, on what works in this very Foundry. */
import { element, notify, errorText, t } from "../dom.mjs";
import { connection } from "../link/connection.mjs";
import { findWriter, request } from "../link/requests.mjs";
import { checkMap } from "../map/checks.mjs";
import { Scale } from "../scene/measure.mjs";
import { runTrial } from "../scene/trial.mjs";
import { ID } from "../settings.mjs";
import { isLocal } from "./connection-tips.mjs";
import { fixedRoll } from "./cards.mjs";

export async function showInstallationCheck() {
  // Foundry would activate the trial scene, and take the whole table there.
  if (!game.scenes.some(scene => scene.active)) return notify("warn", t("Check.NoScene"));

  /** @type {Record<"FAILED" | "note" | "ok", string[]>} */
  const results = { FAILED: [], note: [], ok: [] };

  /** @type {string[]} What the failures mean at the table. */
  const meanings = [];

  /** @type {import("../scene/trial.mjs").Report["check"]} */
  async function check(name, works, meaning) {
    let cause;
    try {
      if (await works()) return void results.ok.push(name);
    } catch (error) {
      cause = errorText(error);
    }
    results.FAILED.push([name, cause ?? meaning].filter(Boolean).join(": "));
    meanings.push(meaning ?? cause ?? t("Check.Unexpected", { name }));
  }

  await check("module.socket", () => game.modules.get(ID).socket);
  await check("game.socket", () => {
    findWriter();
    return game.socket.connected;
  });
  await check("game.time.serverTime", () => Number.isFinite(game.time.serverTime));
  await check("game.settings.registerMenu", () => game.settings.menus.has(`${ID}.setup`));
  await check("renderPlayers", () => document.querySelector("#estoc-indicator"));
  await check("renderCombatTracker", () => document.querySelector(".estoc-play-npcs"), t("Check.NoTrackerButton"));
  await check("getSceneControlButtons", () => ui.controls.controls.tokens.tools[`${ID}-panel`]);
  await check("Roll.fromTerms", () => fixedRoll(100, 66).total === 66);
  await check("PIXI.Graphics", () => {
    const graphics = new PIXI.Graphics();
    graphics.lineStyle(1, 0).beginFill(0).drawCircle(0, 0, 1).drawPolygon([0, 0, 1, 0, 0, 1]).endFill().destroy();
    return graphics.destroyed;
  });
  const note = /** @param {string} text */ text => void results.note.push(text);
  await checkMap({ check, note });
  await runTrial({ check, note });
  await check("daemon", () => request(canvas.scene?.id, { type: "view", name: "gm" }));

  const failures = results.FAILED.length;
  const lines = Object.entries(results).flatMap(([state, each]) => each.map(line => `${state.padEnd(6)} ${line}`));
  const report = [...describeEnvironment(), "", ...lines].join("\n");
  foundry.applications.api.DialogV2.wait({
    classes: ["estoc-report"],
    window: { title: t("Check.Title") },
    position: { width: 560 },
    content: element("p", {}, failures ? t("Check.Failed", { failures }) : t("Check.Passed")).outerHTML
      + element("ul", {}, ...[...meanings, ...results.note].map(line => element("li", {}, line))).outerHTML
      + element("pre", {}, report).outerHTML,
    buttons: [
      { action: "copy", label: t("Check.Copy"), default: true, callback: () => game.clipboard.copyPlainText(report) }
    ]
  });
}

/** List versions and settings for the report, without the server, a user or the pairing token. */
function describeEnvironment() {
  const { reason, state, address } = connection;
  const { scene } = canvas;
  return [
    `Estoc ${game.modules.get(ID).version}, Foundry ${game.release.version}, ${game.system.id} ${game.system.version}`,
    `Daemon: ${reason?.type === "welcome" ? reason.version : "unknown"} at ${address}, ${state}`,
    `Page: ${location.protocol} ${isLocal() ? "local" : "hosted"}, ${game.i18n.lang}, ${navigator.userAgent}`,
    `Modules: ${game.modules.filter(({ active }) => active).map(({ id }) => id).join(", ")}`,
    ...scene ? [`Grid: ${scene.grid.distance} ${scene.grid.units}, read as ${new Scale(scene).space.toFixed(2)} m`] : []
  ];
}
