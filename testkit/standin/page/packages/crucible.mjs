/** How the Crucible system, which needs version 14, makes the status effects a plain object. */
import { replaceStatusEffects } from "../config.mjs";

Hooks.once("init", () => replaceStatusEffects({ dead: { id: "dead", name: "dead", img: "icons/svg/dead.svg" } }));
