/** Offers the practice scene, makes it as the daemon describes it, keeps its guide in view, and removes it. */
import { errorText, notify } from "../dom.mjs";
import { NO_SCENE, service } from "../link/requests.mjs";
import {
  createPracticeScene,
  deletePracticeCards,
  deletePracticeCombats,
  isPractice,
  PRACTICE_SCENE
} from "../scene/practice-scene.mjs";
import { saveSetting, setting } from "../settings.mjs";
import { closeWindowsOn, openOnSelection, openWindow, ownIntents, perform } from "./windows.mjs";

/** Whether this tab is making or removing the scene. */
let busy = false;

/**
 * Offer it as soon as the daemon answers, unless this world has had the offer.
 * @param {() => unknown} onOffered
 */
export function offerPracticeOnce(onOffered) {
  service.addEventListener("change", async () => {
    if (!service.available || setting("practiceOffered")) return;
    await saveSetting("practiceOffered", true);
    await openPractice();
    onOffered();
  }, { once: true });
}

/** Go to the practice scene and its guide, or offer one if there is none. */
export async function openPractice() {
  const scene = game.scenes.get(PRACTICE_SCENE);
  if (!scene) return openWindow({ type: "view", name: "practice" }, canvas.scene?.id ?? NO_SCENE);
  await (scene === canvas.scene ? showGuide() : scene.view());
}

/** Open the guide for a GM who is looking at the practice scene. */
export async function showGuide() {
  if (game.user.isGM && service.available && isPractice(canvas.scene)) await openOnSelection("practice");
}

/**
 * Clear up after a GM who deletes the scene from Foundry's own list.
 * @param {Scene} scene
 * @param {unknown} _options
 * @param {string} userId
 */
export function onDeleteScene(scene, _options, userId) {
  if (!isPractice(scene) || busy) return;
  closeWindowsOn(PRACTICE_SCENE);
  if (userId === game.user.id) remove().catch(error => notify("warn", errorText(error)));
}

/** @param {string} [from]  The scene whose units it takes */
async function begin(from) {
  const { practice } = await perform(game.scenes.get(from)?.id ?? NO_SCENE, { type: "begin_practice" });
  if (!practice) return;
  await remove();
  await (await createPracticeScene(practice)).view();
}

/** The scene goes first, so that no fight is seen to end there. The cards go last, so that none is still to come. */
async function remove() {
  await game.scenes.get(PRACTICE_SCENE)?.delete();
  await deletePracticeCombats();
  await closeWindowsOn(PRACTICE_SCENE);
  await perform(NO_SCENE, { type: "end_practice" }).finally(deletePracticeCards);
}

async function end() {
  if (isPractice(canvas.scene)) await game.scenes.find(scene => scene.active && !isPractice(scene))?.view();
  await remove();
}

/** @param {(scene?: string) => Promise<void>} work */
const oneAtATime = work => async (/** @type {string | undefined} */ scene) => {
  if (busy) return;
  busy = true;
  await work(scene).finally(() => busy = false);
};

ownIntents.set("begin_practice", oneAtATime(begin)).set("end_practice", oneAtATime(end));
