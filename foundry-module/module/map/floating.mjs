/** Floats hits and criticals up from their tokens. */
import { onRelayedFromGM } from "../link/relay.mjs";
import { setting } from "../settings.mjs";
import { INK, TONES } from "./palette.mjs";
import { isShown } from "./shape-layer.mjs";

const APART = 600; // ms between two texts on one token

/**
 * @param {{x: number, y: number}} origin
 * @param {Omit<import("../../types/protocol.js").FloatingText, "token">} floating
 */
export function float(origin, { text, tone }) {
  const style = { fontSize: 32, fill: TONES[tone], stroke: INK, strokeThickness: 4 };
  return canvas.interface.createScrollingText(origin, text, { anchor: CONST.TEXT_ANCHOR_POINTS.TOP, ...style });
}

onRelayedFromGM("floats", ({ scene, floats }) => {
  for (const [index, floating] of floats.entries()) {
    const earlier = floats.slice(0, index).filter(({ token }) => token === floating.token);
    setTimeout(() => {
      const token = canvas.ready && canvas.scene?.id === scene && canvas.tokens.get(floating.token);
      if (token && setting("overlay") && isShown(token.id)) float(token.center, floating);
    }, earlier.length * APART);
  }
});
