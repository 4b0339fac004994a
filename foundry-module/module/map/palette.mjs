/** The colours of what is drawn on the map. Each is light and edged with ink, so it reads on any picture. */

export const INK = 0x17151c;

/** @type {Record<import("../../types/protocol.js").Shape["tone"], number>} */
export const TONES = {
  plain: 0xf7f3e8,
  quiet: 0xe4e0d4,
  strong: 0xffffff,
  good: 0x8fe8ff,
  warning: 0xffd24d,
  bad: 0xff8f80
};
