/** Estoc's entry point: which of Foundry's hooks does what. */
import api from "./module/api.mjs";
import * as authors from "./module/link/authors.mjs";
import { connection } from "./module/link/connection.mjs";
import { listen } from "./module/link/relay.mjs";
import { findWriter, onUserConnected, service } from "./module/link/requests.mjs";
import * as syncHooks from "./module/link/sync-hooks.mjs";
import { warnOfCappedDrags } from "./module/integrations/rmss.mjs";
import "./module/map/floating.mjs";
import { followMap, refreshOverlay } from "./module/map/overlay.mjs";
import { concealHits } from "./module/scene/badge.mjs";
import { keepFacing } from "./module/scene/facing.mjs";
import { registerStatuses } from "./module/scene/statuses.mjs";
import { drawOverlay } from "./module/scene/token-overlay.mjs";
import { onWallChange, WALL_HOOKS } from "./module/scene/walls.mjs";
import { ID, registerSettings } from "./module/settings.mjs";
import { onCreateMessage, onRenderMessage } from "./module/ui/cards.mjs";
import { addIndicator, openConnection, showConnection } from "./module/ui/connection-window.mjs";
import { addHudButtons, addTools, registerKeys } from "./module/ui/controls.mjs";
import { warnOfWrongHitsPath } from "./module/ui/hits-path.mjs";
import { addTrackerButton } from "./module/ui/npcs.mjs";
import { onDeleteScene, showGuide } from "./module/ui/practice.mjs";
import { registerSetupMenu } from "./module/ui/setup-menu.mjs";
import { askWhatWaits } from "./module/ui/waiting.mjs";
import {
  followSelection,
  followTarget,
  keepWritingAcrossReloads,
  refreshWindows,
  repaintWindowShapes
} from "./module/ui/windows.mjs";

Hooks.once("init", () => {
  registerSettings({
    hello: () => connection.restart(),
    dice: askWhatWaits,
    hitsPath() {
      warnOfWrongHitsPath();
      connection.restart();
    },
    statuses: registerStatuses,
    windows: refreshWindows,
    overlay: followMap,
    reveal() {
      concealHits();
      syncHooks.onViewScene();
      refreshWindows();
    },
    mark() {
      connection.onMark();
      askWhatWaits();
      refreshWindows();
      refreshOverlay();
    }
  });
  registerSetupMenu();
  registerKeys();
  game.modules.get(ID).api = api;
});

// Game systems replace the list of statuses until then.
Hooks.once("setup", registerStatuses);

Hooks.once("ready", () => {
  connection.addEventListener("change", showConnection);
  service.addEventListener("change", () => {
    showConnection();
    refreshWindows();
    askWhatWaits();
    showGuide();
    followMap();
    if (service.available) connection.wake();
    Hooks.callAll("estoc.connection", service.available);
  });
  authors.keepAcrossReloads();
  keepWritingAcrossReloads();
  listen();
  findWriter();
  concealHits();
  connection.restart();
  showConnection();
  warnOfWrongHitsPath();
  const alone = !game.users.some(user => user.isGM && user.active && !user.isSelf);
  if (game.user.isGM && alone && connection.state === "unpaired") openConnection();
});

Hooks.on("getSceneControlButtons", addTools);
Hooks.on("renderTokenHUD", addHudButtons);
Hooks.on("renderCombatTracker", addTrackerButton);
Hooks.on("renderPlayers", addIndicator);
Hooks.on("renderChatMessageHTML", onRenderMessage);
Hooks.on("createChatMessage", onCreateMessage);
Hooks.on("userConnected", onUserConnected);
Hooks.on("userConnected", showConnection);

Hooks.on("updateCombat", warnOfCappedDrags);
Hooks.on("preMoveToken", keepFacing);
Hooks.on("refreshToken", drawOverlay);
Hooks.on("updateToken", token => token.object && drawOverlay(token.object));

// Who made a change is noted before the change is sent.
Hooks.on("createToken", authors.onCreateToken);
Hooks.on("updateToken", authors.onUpdateToken);
Hooks.on("updateScene", authors.onUpdateScene);
Hooks.on("updateCombat", authors.onUpdateCombat);
Hooks.on("updateActor", authors.onUpdateActor);
for (const hook of ["create", "update", "delete"].flatMap(verb => [`${verb}Item`, `${verb}ActiveEffect`])) {
  Hooks.on(hook, (part, ...rest) => authors.onActorPartChange(part, rest.at(-1)));
}

Hooks.on("canvasReady", syncHooks.onViewScene);
Hooks.on("canvasReady", askWhatWaits);
Hooks.on("canvasReady", showGuide);
Hooks.on("deleteScene", onDeleteScene);
Hooks.on("moveToken", syncHooks.onMoveToken);
Hooks.on("updateToken", syncHooks.onUpdateToken);
for (const hook of ["createToken", "deleteToken"]) Hooks.on(hook, syncHooks.onTokenChange);
// These hooks all end with the options and the user's id.
for (const hook of ["updateActor", "createItem", "updateItem", "deleteItem"]) {
  Hooks.on(hook, (...parts) => syncHooks.onActorChange(parts.at(-2), parts.at(-1)));
}
for (const hook of ["updateCombat", "deleteCombat", "createCombatant", "updateCombatant", "deleteCombatant"]) {
  Hooks.on(hook, (...parts) => syncHooks.onCombatChange(parts.at(-2), parts.at(-1)));
}

for (const hook of ["controlToken", "canvasReady"]) Hooks.on(hook, followSelection);
Hooks.on("targetToken", (user) => {
  if (user.isSelf) followTarget();
});
for (const hook of ["controlToken", "targetToken", "refreshToken", "updateToken", "canvasReady", "canvasPan"]) {
  Hooks.on(hook, followMap);
}
Hooks.on("canvasPan", repaintWindowShapes);
for (const hook of WALL_HOOKS) {
  Hooks.on(hook, onWallChange);
  Hooks.on(hook, refreshWindows);
  Hooks.on(hook, refreshOverlay);
}
