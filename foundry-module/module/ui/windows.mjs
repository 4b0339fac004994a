/** Opens and refreshes the daemon's windows, one for each name, and shows its replies. */
import { notify, t, translated } from "../dom.mjs";
import { whyFailed } from "../link/failure.mjs";
import { onRelayedFromGM } from "../link/relay.mjs";
import { NO_SCENE, request, service } from "../link/requests.mjs";
import { refreshOverlay } from "../map/overlay.mjs";
import { pickPoint } from "../map/picking.mjs";
import ShapeLayer from "../map/shape-layer.mjs";
import { ID } from "../settings.mjs";
import ViewWindow from "../views/view-window.mjs";
import { download, keep } from "./keepsakes.mjs";
import { selection } from "./selection.mjs";
import { upload } from "./uploads.mjs";

/** @import { Intent, Look, Reply } from "../../types/protocol.js" */
/** @typedef {{window: ViewWindow, scene: string | undefined, look: Look, layer: ShapeLayer}} OpenWindow */

/** The windows that follow the selection. */
const FOLLOWERS = ["panel", "gm", "toolbox", "npcs", "practice"];
const NEED_NO_TOKEN = ["gm", "toolbox", "npcs", "practice"];
const NEED_NO_SCENE = ["setup"];

/**
 * Where each window opens.
 * @type {Record<string, () => {left?: number, top?: number}>} Clear of the middle of the map.
 */
const POSITIONS = {
  panel: () => ({ left: 110, top: 50 }),
  gm: () => ({ left: 130, top: 70 }),
  toolbox: () => ({ left: 110, top: 60 }),
  npcs: () => ({ left: 110, top: 60 }),
  aftermath: () => ({ left: 170, top: 40 }),
  simulation: () => ({ top: 40 }), // these two grow as their figures come
  dial: () => ({ top: 40 }),
  setup: () => ({ top: 40 }),
  sheet: () => ({ left: 150, top: 60 }),
  practice: () => ({ left: innerWidth - 680, top: 60 }),
  reminder: () => ({ left: innerWidth - 700, top: 50 })
};

/** @type {Map<string, OpenWindow>} */
const windows = new Map();

/** @type {Map<Intent["type"], (scene?: string) => Promise<unknown>>} Buttons' intents with work for this tab. */
export const ownIntents = new Map();

/** @type {Map<string, Look>} By scene, the questions that wait until the one in view is closed. */
const askedElsewhere = new Map();

/**
 * @param {Look} look
 * @param {string | undefined} scene
 */
export async function openWindow(look, scene) {
  if (look.name === "toolbox") look = { ...look, ...selection() };
  if (NEED_NO_SCENE.includes(look.name)) scene = NO_SCENE;
  const entry = windows.get(look.name) ?? createWindow(look, scene);
  if (isSameSubject(entry, look, scene) || await entry.window.mayLeave()) setSubject(entry, look, scene);
  await entry.window.open();
}

/**
 * Open a window on a point that the user now picks, unless the user gives up.
 * @param {Look} look
 * @param {string | undefined} scene
 */
async function openOnPoint(look, scene) {
  const at = await pickPoint();
  if (at && scene === canvas.scene?.id) await openWindow({ ...look, at, picks_point: false }, scene);
}

/**
 * Open a window on the tokens selected.
 * @param {string} name
 * @param {string} [token]  The one that acts, if not the first of them
 * @param {string} [subject]  The toolbox's tool
 */
export async function openOnSelection(name, token, subject) {
  const { token: first, target, tokens } = selection();

  /** @type {Look} */
  const look = { type: "view", name, token: token || first, target, tokens, ...subject && { subject } };
  if (!canvas.scene || !(look.token || NEED_NO_TOKEN.includes(name))) return notify("warn", t("Controls.SelectFirst"));
  if (look.token && !tokens.length) look.tokens = [look.token];
  await openWindow(look, canvas.scene.id);
}

/**
 * Open a window that the user did not ask for. A new question queues behind the one in view.
 * @param {Look} look
 * @param {string} scene
 */
export async function openInTurn(look, scene) {
  const entry = look.name === "question" && windows.get(look.name);
  if (!entry || !entry.window.wanted) await openWindow(look, scene);
  else if (entry.scene === scene) await entry.window.open();
  else if (!askedElsewhere.has(scene)) {
    askedElsewhere.set(scene, look);
    notify("info", t("Request.AskedElsewhere"));
  }
}

function openNextQuestion() {
  const [next] = askedElsewhere;
  if (!next) return;
  const [scene, look] = next;
  askedElsewhere.delete(scene);
  openInTurn(look, scene);
}

/** Carry half-written forms over a reload of this tab. Their windows reopen once Estoc answers. */
export function keepWritingAcrossReloads() {
  const key = `${ID}.writing.${game.world.id}.${game.user.id}`;
  for (const { look, scene, writing } of JSON.parse(sessionStorage.getItem(key) ?? "[]")) {
    createWindow(look, scene).window.resume(writing);
  }
  sessionStorage.removeItem(key);
  service.addEventListener("change", () => {
    if (!service.available) return;
    for (const { window } of windows.values()) if (window.unsavedWriting && !window.wanted) window.open();
  });
  addEventListener("pagehide", () => {
    const all = [...windows.values()].map(({ window, look, scene }) => (
      { look, scene, writing: window.unsavedWriting }
    ));
    sessionStorage.setItem(key, JSON.stringify(all.filter(({ writing }) => writing)));
  });
}

/**
 * Close the windows that are about a scene which is gone.
 * @param {string} scene
 */
export async function closeWindowsOn(scene) {
  for (const entry of windows.values()) if (entry.scene === scene && entry.window.wanted) await entry.window.close();
}

export function refreshWindows() {
  for (const { window } of windows.values()) window.refresh();
}

/** Paint the windows' shapes at the map's new zoom. */
export function repaintWindowShapes() {
  for (const { layer } of windows.values()) layer.draw();
}

export async function followSelection() {
  await null; // choosing a token first releases the others, each with a hook of its own
  const now = selection();
  const scene = canvas.scene?.id;
  for (const [name, entry] of windows) {
    if (!FOLLOWERS.includes(name) || !entry.window.rendered) continue;
    const token = now.token ?? (name === "panel" && scene === entry.scene ? entry.look.token : null);
    const at = scene === entry.scene ? entry.look.at : undefined; // a point belongs to its map
    if (!scene || (name === "panel" && !token)) entry.window.close();
    else if (setSubject(entry, { ...entry.look, ...now, token, at }, scene)) entry.window.refresh();
  }
}

/**
 * Aim the panel, the toolbox and the guide at the new target, which replaces a picked point.
 * The panel stays on its fighter, who may not be the one selected.
 */
export async function followTarget() {
  await null; // as with the selection, the old target is released first
  const { target } = selection();
  for (const entry of ["panel", "toolbox", "practice"].map(name => windows.get(name))) {
    if (!entry?.window.rendered) continue;
    const at = target ? undefined : entry.look.at;
    if (setSubject(entry, { ...entry.look, target, at }, entry.scene)) entry.window.refresh();
  }
}

/**
 * Send an intent, and show what the daemon has to say about it.
 * @param {Parameters<typeof request>} parts
 * @returns {Promise<Reply>} Rejects with a sentence for the user if nothing was done
 */
export async function perform(...parts) {
  const reply = await request(...parts);
  const refused = reply.status === "refused";
  present({ text: refused ? "" : reply.text, open: reply.open, scene: parts[0] ?? undefined });
  if (refused) throw Object.assign(new Error(refusal(reply)), { rule: reply.rule });
  if (reply.keepsake) await keep(reply.keepsake);
  if (reply.download) download(reply.download);
  return reply;
}

/**
 * A panel that a button opens on no foe is aimed at the user's target.
 * @param {Look} look
 */
const aimed = look => look.name === "panel" && !look.target ? { ...look, target: selection().target } : look;

/** @param {Reply} reply */
const refusal = ({ text, rule }) => rule && !text.includes(rule) ? `${text} (${rule})` : text;

/** @param {{text: string, open: Look | null, scene: string | undefined}} news */
function present({ text, open, scene }) {
  if (text) notify("info", text);
  if (open) openWindow(open, scene);
}

/**
 * Return what a window is about. The GM's, the NPCs' and the practice's are about the scene, whoever is selected.
 * @param {Look} look
 */
function subjectOf({ name, token, tokens, target, subject }) {
  if (["gm", "npcs", "practice"].includes(name)) return "";
  if (name === "toolbox") return subject ?? "";
  if (name === "panel") return token;
  return JSON.stringify(name === "sheet" && tokens?.length ? tokens : [token, tokens, target, subject]);
}

/**
 * @param {OpenWindow} entry
 * @param {Look} look
 * @param {string | undefined} scene
 */
const isSameSubject = (entry, look, scene) => scene === entry.scene && subjectOf(look) === subjectOf(entry.look);

/**
 * Turn a window to another subject. What was typed for one fighter is not kept for the next.
 * @param {OpenWindow} entry
 * @param {Look} look
 * @param {string | undefined} scene
 * @returns {boolean} Whether anything changed
 */
function setSubject(entry, look, scene) {
  if (scene === entry.scene && JSON.stringify(look) === JSON.stringify(entry.look)) return false;
  const sameSubject = isSameSubject(entry, look, scene);
  Object.assign(entry, { look, scene });
  if (!sameSubject) entry.window.reset();
  return true;
}

/**
 * @param {Look} look
 * @param {string | undefined} scene
 */
function createWindow(look, scene) {
  /** @type {OpenWindow} */
  const entry = {
    look,
    scene,
    layer: new ShapeLayer(),
    window: new ViewWindow({
      id: `estoc-${look.name}`,
      position: POSITIONS[look.name]?.(),
      onClosed() {
        entry.layer.draw([]);
        if (look.name === "question") openNextQuestion();
      },
      async fetch(state) {
        const asked = entry.scene;
        const reply = await request(asked, { ...entry.look, type: "view", state });
        entry.layer.draw(entry.window.wanted && asked === canvas.scene?.id ? reply.shapes ?? [] : []);
        if (reply.status === "refused") throw new Error(refusal(reply));
        present({ ...reply, scene: entry.scene });
        return reply.view;
      },
      async send(described, values, id) {
        // The daemon wrote it into a button, and checks it again.
        const intent = /** @type {Intent} */ (/** @type {unknown} */ (described));
        const own = ownIntents.get(intent.type);
        if (own) await own(entry.scene);
        else if (intent.type === "upload") await upload(intent, each => perform(entry.scene, each));
        else if (intent.type !== "view") await perform(entry.scene, intent, { id, values });
        else if (intent.picks_point) await openOnPoint(intent, entry.scene);
        else await openWindow(aimed(intent), entry.scene);
      }
    })
  };
  windows.set(look.name, entry);
  return entry;
}

onRelayedFromGM("refresh", refreshWindows);

onRelayedFromGM("show", (show) => {
  if (show.only) return windows.get(show.only)?.window.refresh();
  const text = translated(show.text ?? "", show.translations);
  if (text) notify("info", text);
  if (show.open) openInTurn(show.open, show.scene);
  refreshWindows();
  refreshOverlay();
});

onRelayedFromGM("recalled", (reply) => {
  const { status } = reply;
  if (status === "done") notify("info", t("Request.WasApplied"));
  else if (status === "waiting") notify("info", t("Request.StillWaiting"));
  else notify("warn", status === "failed" ? whyFailed(reply) : t("Request.WasNotApplied"));
});
