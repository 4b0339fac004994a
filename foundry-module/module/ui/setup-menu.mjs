/** The button in Foundry's module settings that opens the Setup window. */
import { ID } from "../settings.mjs";
import { openWindow } from "./windows.mjs";

/** Foundry makes one of these and renders it when the button is pressed. */
class SetupMenu extends foundry.applications.api.ApplicationV2 {
  async render() {
    await openWindow({ type: "view", name: "setup" }, undefined);
    return this;
  }
}

export function registerSetupMenu() {
  game.settings.registerMenu(ID, "setup", {
    name: "ESTOC.Settings.setup.Name",
    label: "ESTOC.Settings.setup.Label",
    hint: "ESTOC.Settings.setup.Hint",
    icon: "fa-solid fa-gears",
    type: SetupMenu,
    restricted: true
  });
}
