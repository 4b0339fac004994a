/** The status icons. The daemon names them; a world setting brings the list to every client. */
import { setting } from "../settings.mjs";

export function registerStatuses() {
  // From version 14, an effect with no duration has no icon unless it asks for one.
  const shown = game.release.generation < 14 ? {} : { showIcon: CONST.ACTIVE_EFFECT_SHOW_ICON.ALWAYS };
  for (const status of setting("statuses")) {
    const known = CONFIG.statusEffects.find(({ id }) => id === status.id);
    // Kept out of the HUD's palette: an icon set there would change nothing in the fight.
    const effect = { ...status, hud: false, ...shown };
    if (known) Object.assign(known, effect);
    else if (game.release.generation < 14) CONFIG.statusEffects.push(effect);
    else CONFIG.statusEffects[status.id] = effect;
  }
}
