/** The status icons. The daemon names them; a world setting brings the list to every client. */
import { setting } from "../settings.mjs";

export function registerStatuses() {
  const effects = CONFIG.statusEffects;
  for (const { id, name, img } of setting("statuses")) {
    // Kept out of the HUD's palette: an icon set there would change nothing in the fight.
    const effect = { id, name, img, hud: false };
    if (game.release.generation < 14) {
      const known = effects.find(each => each.id === id);
      if (known) Object.assign(known, effect);
      else effects.push(effect);
    } else {
      // By id alone: Crucible's is a plain object. An effect with no duration has no icon unless it asks for one.
      effects[id] = { ...effect, showIcon: CONST.ACTIVE_EFFECT_SHOW_ICON.ALWAYS };
    }
  }
}
