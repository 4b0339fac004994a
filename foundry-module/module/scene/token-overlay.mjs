/** Draws on a token its fighter's facing, wound band, number and the icons that its actor would not take. */
import { setting } from "../settings.mjs";
import { badgeOf } from "./badge.mjs";

/** @typedef {import("../../types/protocol.js").Badge["band"]} Band */

const INK = 0x17151c;
const IVORY = 0xf7f3e8;

/** @type {Record<Band, number>} From the least hurt. */
const BANDS = { unhurt: 0x6fbf5a, grazed: 0xb5cc4a, hurt: 0xf0c93d, wounded: 0xee8f32, grave: 0xe0402f, down: 0 };
const PIPS = Object.keys(BANDS).length - 1;
const ICONS_A_ROW = 2;

/** @type {WeakMap<Token, {graphics: Graphics, look: string}>} */
const drawn = new WeakMap();

/** @param {Sprite} child */
const isIcon = child => !(child instanceof PIXI.Text);

/** @param {Token} token */
export function drawOverlay(token) {
  // Foundry shows nothing of a secret token to those who cannot observe it, and marks would tell that it fights.
  const badge = token.document.isSecret ? null : badgeOf(token.document);
  let overlay = drawn.get(token);
  if (!overlay || overlay.graphics.destroyed) {
    if (!badge) return;
    drawn.set(token, overlay = { graphics: token.addChild(new PIXI.Graphics()), look: "" });
  }
  // This runs on every frame of an animation.
  const look = [badge?.band, badge?.number, token.document.rotation, token.w, token.h, badge?.icons].join();
  if (look === overlay.look) return;
  overlay.look = look;
  for (const icon of overlay.graphics.clear().removeChildren()) icon.destroy();
  if (!badge) return;
  drawFacing(overlay.graphics, token);
  drawBand(overlay.graphics, token, badge.band);
  if (typeof badge.number === "number") drawNumber(overlay.graphics, token, badge.number);
  if (Array.isArray(badge.icons)) drawIcons(overlay, token, badge.icons);
}

/**
 * Draw at the bottom right the number by which cards call a token whose name is withheld.
 * @param {Graphics} graphics
 * @param {Token} token
 * @param {number} number
 */
function drawNumber(graphics, { w, h, document }, number) {
  const space = Math.min(document.parent.grid.size, w, h);
  const style = { fontSize: space / 4, fontWeight: "bold", fill: IVORY, stroke: INK, strokeThickness: space / 20 };
  const text = new PIXI.Text(String(number), style);
  text.anchor.set(1, 1);
  graphics.addChild(Object.assign(text, { x: w - space / 6, y: h }));
}

/**
 * Draw status icons in rows from the top right: Foundry puts the system's own down the left.
 * @param {{graphics: Graphics, look: string}} overlay
 * @param {Token} token
 * @param {string[]} ids
 */
async function drawIcons(overlay, { w, h, document }, ids) {
  const { graphics, look } = overlay;
  const statuses = setting("statuses").filter(({ id }) => ids.includes(id));
  const textures = await Promise.all(statuses.map(({ img }) => foundry.canvas.loadTexture(img)));
  if (graphics.destroyed || overlay.look !== look || graphics.children.some(isIcon)) return;
  const space = Math.min(document.parent.grid.size, w, h);
  const side = space * 2 / 7;
  for (const [index, texture] of textures.filter(Boolean).entries()) {
    const [x, y] = [w - space / 7 - (index % ICONS_A_ROW + 1) * side, Math.floor(index / ICONS_A_ROW) * side];
    graphics.addChild(Object.assign(new PIXI.Sprite(texture), { x, y, width: side, height: side }));
  }
}

/**
 * Draw an arrowhead on the token's rim.
 * @param {Graphics} graphics
 * @param {Token} token
 */
function drawFacing(graphics, { w, h, document }) {
  const space = document.parent.grid.size;
  const turn = document.rotation * Math.PI / 180;
  const [x, y] = [-Math.sin(turn), Math.cos(turn)];
  const corners = [[0.14, 0], [-0.08, 0.16], [-0.02, 0], [-0.08, -0.16]].flatMap(([ahead, aside]) => [
    w / 2 + x * (w / 2 + ahead * space) - y * aside * space,
    h / 2 + y * (h / 2 + ahead * space) + x * aside * space
  ]);
  graphics.lineStyle(space / 40, INK).beginFill(IVORY).drawPolygon(corners).endFill();
}

/**
 * Draw a column of pips that empties as the fighter is hurt, so that it reads without its colour too.
 * @param {Graphics} graphics
 * @param {Token} token
 * @param {Band} band
 */
function drawBand(graphics, { w, h, document }, band) {
  const lost = Object.keys(BANDS).indexOf(band);
  if (lost <= 0) return;
  const step = Math.min(document.parent.grid.size, h) / 7;
  for (let pip = 0; pip < PIPS; pip++) {
    graphics.lineStyle(step / 8, INK).beginFill(pip < PIPS - lost ? BANDS[band] : INK);
    graphics.drawCircle(w - step / 2, h / 2 + (2 - pip) * step, step * 0.42).endFill();
  }
}
