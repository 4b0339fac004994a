/** Lets the user pick a point of the map with one click. */
import { notify, t } from "../dom.mjs";
import { Scale } from "../scene/measure.mjs";

/**
 * Wait for the next click. On the map it selects and releases nothing; anywhere else, or Escape, gives up.
 * @returns {Promise<[number, number] | null>} The point, in metres
 */
export function pickPoint() {
  notify("info", t("Controls.PickPoint"));
  return new Promise((resolve) => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };

    /** @param {[number, number] | null} point */
    function finish(point) {
      listening.abort();
      document.body.classList.remove("estoc-picking");
      resolve(point);
    }

    document.body.classList.add("estoc-picking");
    addEventListener("pointerdown", (event) => {
      const onMap = event.target instanceof Element && event.target.closest("#board");
      if (!onMap || !canvas.scene) return finish(null);
      if (event.button !== 0) return; // the right button pans
      event.preventDefault();
      event.stopPropagation();
      finish(new Scale(canvas.scene).point(canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY })));
    }, options);
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation(); // or it would close the windows
      finish(null);
    }, options);
  });
}
