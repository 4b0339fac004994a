/** The status icons. The daemon names them; a world setting brings the list to every client. */
import { setting } from "../settings.mjs";

export function registerStatuses() {
  for (const status of setting("statuses")) {
    const known = CONFIG.statusEffects.find(({ id }) => id === status.id);
    // Kept out of the HUD's palette: an icon set there would change nothing in the fight.
    const effect = { ...status, hud: false };
    if (known) Object.assign(known, effect);
    else if (game.release.generation < 14) CONFIG.statusEffects.push(effect);
    else CONFIG.statusEffects[status.id] = effect;
  }
}
