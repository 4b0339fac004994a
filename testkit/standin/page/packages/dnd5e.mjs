/** How the dnd5e system stops a token short of another creature, and keeps hit points between 0 and their most. */
import { constraints } from "../scenes.mjs";

constraints.push((token, end, { ignoreTokens }) => {
  if (ignoreTokens) return end;
  const { x, y, width, height } = token._source;
  const { size } = token.parent.grid;

  /** @param {Position} at */
  const blocked = at => token.parent.tokens.some(({ id, disposition, _source: other }) => (
    id !== token.id && disposition !== token.disposition
    && at.x < other.x + other.width * size && other.x < at.x + width * size
    && at.y < other.y + other.height * size && other.y < at.y + height * size
  ));
  const steps = Math.ceil(Math.max(Math.abs(end.x - x), Math.abs(end.y - y)) / size);

  /** @param {number} step */
  const after = step => ({ x: x + (end.x - x) * step / steps, y: y + (end.y - y) * step / steps });
  for (let step = 1; step <= steps; step++) if (blocked(after(step))) return after(step - 1);
  return end;
});

Hooks.on("preUpdateActor", (actor, changes) => {
  const path = "system.attributes.hp.value";
  if (path in changes) changes[path] = Math.max(0, Math.min(changes[path], actor.system.attributes?.hp.max ?? 0));
});
