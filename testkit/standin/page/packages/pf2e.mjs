/** How the pf2e system refuses, in silence, every effect but death. */
Hooks.on("preCreateActiveEffect", effect => effect.statuses.has("dead"));
