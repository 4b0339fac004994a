"""From a token, and the character that it shows, to a fighter."""

from msgspec.structs import replace

from bridge.play.state.characters import Character
from bridge.protocol.facts import Token
from bridge.views import TokenLabel
from rules_core.state.fighter import Fighter

LONGEST_NAME = 200


def side_of(token: Token) -> str:
    return "hostile" if token.disposition == "secret" else token.disposition


def name_of(token: Token) -> str:
    return token.name[:LONGEST_NAME]


def label_of(token: Token) -> TokenLabel:
    return TokenLabel(token.id, name_of(token), side_of(token))


def recruit(token: Token, character: Character) -> Fighter:
    """Return the fighter that this character is, standing where the token does."""
    return standing_at(token, character.body())


def standing_at(token: Token, fighter: Fighter) -> Fighter:
    """Return the fighter with the token's id, name and place, and hidden if it is."""
    sheet = fighter.sheet.for_player() if token.owners else fighter.sheet
    conditions = fighter.conditions | {"hidden"} if token.hidden else fighter.conditions - {"hidden"}
    return replace(fighter, id=token.id, name=name_of(token), sheet=sheet, place=token.place, conditions=conditions)
