from random import Random

import pytest

from rules_core import Rulebook

BOOK = Rulebook.standard()
TACTICS = ["close_in", "keep_off", "charge", "grapple", "hold", "subdue", "guard"]
CONDITIONS = ["stunned", "prone", "downed", "frenzied", "hasted", "asleep", "blinded", "hidden", "surrendered"]


def medley(luck):
    """Any gear with any orders, mounted or not, some on the same spot, and a wall."""
    lines = ["scene.walls = [{ a = [1, 1], b = [1, 6] }]"]
    for number in range(4):
        fields = {
            "side": str(number % 3),
            "preset": luck.choice([key for key, preset in BOOK.presets.items() if not preset.horse]),
            "at": [luck.choice([0, 0, 2, 30]), luck.choice([0, 0, 3])],
            "hits": 30,
        }
        extras = {
            "tactic": luck.choice(TACTICS),
            "parry_share": luck.choice([0, 50, 100]),
            "weapon": luck.choice(["", *BOOK.weapons]),
            "off_hand": luck.choice(list(BOOK.weapons)),
            "shield": luck.choice(list(BOOK.shields)),
            "conditions": [luck.choice(CONDITIONS)],
            "mount": f"horse{number}",
        }
        fields |= {key: value for key, value in extras.items() if luck.random() < 0.35}
        lines += [f"fighters.man{number}.{key} = {value!r}" for key, value in fields.items()]
        if "mount" in fields:
            lines.append(f'fighters.horse{number} = {{ side = "{fields["side"]}", preset = "courser" }}')
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(25))
def test_any_fight_ends_with_at_most_one_side_standing_or_in_a_draw(forecast, done, seed):
    found = forecast(medley(Random(seed)), 1)
    last = done[-1][1].encounter
    standing = {each.side for each in last.fighters.values() if not (each.out or each.sheet.horse)}
    assert [side for side, wins in found.wins.items() if wins] == (list(standing) if len(standing) == 1 else [])
    assert len(standing) <= 1 or last.round == 100
