"""From a token, and the character that it shows, to a fighter."""

from msgspec.structs import replace

from bridge.play.state.characters import Character
from bridge.protocol.facts import Token
from bridge.views import TokenLabel
from rules_core.state.fighter import Fighter, Kit

LONGEST_NAME = 200


def side_of(token: Token) -> str:
    return "hostile" if token.disposition == "secret" else token.disposition


def name_of(token: Token) -> str:
    return token.name[:LONGEST_NAME]


def label_of(token: Token) -> TokenLabel:
    return TokenLabel(token.id, name_of(token), side_of(token))


def recruit(token: Token, character: Character) -> Fighter:
    """Return the fighter that this character is, standing where the token does."""
    sheet = character.sheet.for_player() if token.owners else character.sheet
    return Fighter(
        token.id,
        character.side,
        name_of(token),
        sheet,
        token.place,
        replace(Kit.of(sheet), shots=character.shots),
        character.wounds,
        frozenset({"hidden"} if token.hidden else ()),
    )
