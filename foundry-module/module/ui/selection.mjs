/** Whom this user means: the tokens selected and targeted on the map in view. */

export function selection() {
  const tokens = canvas.ready ? canvas.tokens.controlled.map(({ id }) => id) : [];
  const [target] = game.user.targets;
  return { token: tokens[0] ?? ownToken(), target: target?.id ?? null, tokens };
}

/** A player who has selected nothing means its character, or its only token. */
function ownToken() {
  const owned = game.user.isGM ? [] : canvas.scene?.tokens.filter(token => token.isOwner) ?? [];
  const character = owned.find(({ actorId }) => actorId === game.user.character?.id);
  return character?.id ?? (owned.length === 1 ? owned[0].id : null);
}
