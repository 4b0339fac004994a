/** The installation check's trial of all that drawing on the map needs from Foundry. */
import { t } from "../dom.mjs";
import { float } from "./floating.mjs";
import Painter from "./painter.mjs";
import { addGraphics } from "./shape-layer.mjs";

let panned = false;
Hooks.once("canvasPan", () => void (panned = true));

/** @param {import("../scene/trial.mjs").Report} report */
export async function checkMap({ check, note }) {
  if (!canvas.ready) return note(t("Check.MapUntried"));
  await check("shapes on the map", () => {
    const graphics = addGraphics();
    const painter = new Painter(graphics, 1, 1);
    painter.paint({ shape: "ring", at: [0, 0], radius: 20, depth: 5, tone: "plain", stroke: "dashed", tokens: [] });
    painter.paint({ shape: "label", at: [0, 0], text: "E", side: "above", tone: "plain", stroke: "solid", tokens: [] });
    const { width } = graphics.children[0];
    graphics.destroy({ children: true });
    return width > 0;
  }, t("Check.NoOverlay"));
  await check("the map's zoom", () => canvas.stage.scale.x > 0, t("Check.NoOverlay"));
  await check("canvasCoordinatesFromClient", () => (
    Boolean(document.querySelector("#board")) && Number.isFinite(canvas.canvasCoordinatesFromClient({ x: 0, y: 0 }).x)
  ));
  if (!panned) note(t("Check.NotPanned"));
  await check("createScrollingText", async () => {
    await float({ x: 0, y: 0 }, { text: " ", tone: "plain" });
    return true;
  });
  const [token] = canvas.tokens.placeables;
  if (!token) return note(t("Check.MapUntried"));
  await check("a token on the map", () => (
    canvas.tokens.get(token.id) === token && typeof token.visible === "boolean" && Number.isFinite(token.center.x)
  ), t("Check.NoOverlay"));
  await check("a drag's planned path", () => typeof token._plannedMovement === "object", t("Check.NoPreview"));
}
