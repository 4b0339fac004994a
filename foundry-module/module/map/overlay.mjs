/** Keeps the rules drawn on the map for the selected token, and for its drag. */
import { service } from "../link/requests.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { factsOf, legsOf } from "../scene/drag.mjs";
import { Scale } from "../scene/measure.mjs";
import { setting } from "../settings.mjs";
import { selection } from "../ui/selection.mjs";
import ShapeLayer from "./shape-layer.mjs";

const standing = new ShapeLayer();
const dragging = new ShapeLayer();
let due = false;

/** Follow the selection, the target, a drag and the zoom. Many hooks fire together, so it waits for the last. */
export function followMap() {
  if (due) return;
  due = true;
  setTimeout(() => {
    due = false;
    update();
  });
}

/** Draw the rules anew, since the fight has changed. */
export function refreshOverlay() {
  for (const layer of [standing, dragging]) layer.refresh();
}

function update() {
  const token = selectedFighter();
  if (!token) return [standing, dragging].forEach(layer => layer.show(null));
  const { id, document } = token;
  const scale = new Scale(document.parent);
  const { target } = selection();
  const places = [token, canvas.tokens.get(target)].map(each => each && scale.place(each.document));
  // Foundry's own plan of the drag begins where the token stands.
  const waypoints = token._plannedMovement?.[game.user.id]?.foundPath?.slice(1) ?? [];
  const { path = [], terrain = [] } = factsOf(legsOf(document, waypoints, scale));
  standing.show({ type: "overlay", token: id, target }, { about: places, wordless: path.length > 0 });
  dragging.show(path.length ? { type: "overlay", token: id, path, terrain } : null, { about: places });
}

/** Several tokens selected have no overlay: theirs would hide each other. */
function selectedFighter() {
  if (!canvas.ready || !service.available || !setting("overlay")) return null;
  const [token, ...others] = canvas.tokens.controlled;
  return token && !others.length && badgeOf(token.document) ? token : null;
}
