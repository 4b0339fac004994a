/** The tokens that this user has selected and targeted on the map in view. */

export function selection() {
  const tokens = canvas.ready ? canvas.tokens.controlled.map(({ id }) => id) : [];
  const [target] = game.user.targets;
  return { token: tokens[0] ?? ownToken(), target: target?.id ?? null, tokens };
}

/** Return the token of a player who has selected none: its character's, or its only one. */
function ownToken() {
  const owned = game.user.isGM ? [] : canvas.scene?.tokens.filter(token => token.isOwner) ?? [];
  const character = owned.find(({ actorId }) => actorId === game.user.character?.id);
  return character?.id ?? (owned.length === 1 ? owned[0].id : null);
}
