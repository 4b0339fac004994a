import { badgeOf } from "./badge.mjs";

/**
 * Stop Foundry from turning a moving fighter, unless it rides or is ridden.
 * Foundry turns a token towards its motion, which would make a step back a turn of the back. A ridden horse does
 * go where it looks.
 * @param {TokenDocument} token
 * @param {Movement} movement
 */
export function keepFacing(token, movement) {
  const badge = badgeOf(token);
  if (badge && !badge.mount && !badge.rider) movement.autoRotate = false;
}
