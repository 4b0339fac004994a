"""A fight, and its windows used as the module would use them."""

import msgspec
from msgspec.structs import replace

from bridge import views
from bridge.protocol.description import Button, Chart, Field, Figures, Fold, Form, Select, Table, View
from bridge.text import Speaker
from bridge.views.scoresheet import Scoresheet
from bridge.visibility import Viewer
from rules_core import Done, Encounter, Fighter, GivenDice, Place, Rulebook, SeededDice, read_action, resolve
from rules_core.state.fighter import Kit
from rules_core.state.sheet import Sheet, Skill

BOOK = Rulebook.standard()


def fighter(key, side, x=0.0, y=0.0, facing=0, preset=None, skills=None, **fields):
    sheet = replace(BOOK.presets[preset].sheet if preset else Sheet(), **fields)
    sheet = replace(sheet, skills=sheet.skills | {name: Skill(*pair) for name, pair in (skills or {}).items()})
    return Fighter(key, side, key.title(), sheet, Place(x, y, facing), Kit.of(sheet))


def duel(*others, **odo):
    """Wulf, a player's, has OB 80; Odo has OB 60 and DB 17, and the initiative by 2."""
    skills = {"long_blades": (12, 80), "wrestling": (10, 60)}
    wulf = fighter("wulf", "friendly", weapon="arming_sword", carried=("dagger",), skills=skills)
    odo = {"db": 17, "weapon": "arming_sword", "skills": {"long_blades": (8, 60)}} | odo
    fight = Fight(wulf, fighter("odo", "hostile", 0, 1.5, 180, **odo), *others)
    fight.do("round", dice={"wulf.initiative": [5, 5], "odo.initiative": [6, 6]})
    for key in fight.encounter.fighters:
        fight.do("adjust", key, awareness=100)
    return fight


class Fight:
    def __init__(self, *fighters):
        self.encounter, self.history = Encounter.of(fighters), []

    def __getitem__(self, key):
        return self.encounter.fighters[key]

    def play(self, action, dice=None):
        outcome = resolve(self.encounter, action, GivenDice(dice or {}, SeededDice(1, len(self.history))), BOOK)
        assert isinstance(outcome, Done), (action, outcome)
        sides, self.encounter = (self.encounter.fighters, outcome.encounter.fighters), outcome.encounter
        self.history.append(views.PastAction(self.encounter.round, action, outcome.rolls, outcome.events, (), *sides))
        return outcome

    def do(self, verb, by="", target=None, dice=None, **fields):
        return self.play(read_action({"do": verb, "by": by, "target": target, **fields}), dice)

    def send(self, intent, values=None, dice=None):
        actions = views.read_actions(intent["action"], values or {}, self.encounter, BOOK)
        return [self.play(action, dice) for action in actions]

    @property
    def score(self):
        sheet = Scoresheet()
        for past in self.history:
            sheet.enter(past)
        return sheet

    def sight(self, gm=True, language="en", unfold=(), drafts=None, owned=("wulf",), feet=False, book=BOOK, **settings):
        drafts = (drafts or {}) | {"folds": dict.fromkeys(unfold, True)}
        mine, may_edit = frozenset(owned), settings.pop("may_edit", False)
        viewer = Viewer(self.encounter.fighters, players=mine, owned=mine, gm=gm, **settings)
        return views.WindowContext(
            self.encounter, book, viewer, Speaker(language, book, feet, viewer), drafts, may_edit
        )

    def panel(self, by="wulf", target="odo", **seen):
        return Screen(views.panel(self.sight(**seen), token(by), target and token(target)))

    def unfolded(self, build):
        """`build(unfold=...)`, with every fold open."""
        folds = set()
        while True:
            screen = build(unfold=folds)
            if folds == (folds := folds | {fold.id for fold in screen.all(Fold)}):
                return screen


def token(key):
    return views.TokenLabel(key, key.title(), "hostile")


def walk(nodes):
    for node in nodes:
        yield node
        if isinstance(node, Table):
            yield from walk(cell for row in node.rows for cell in row)
        else:
            yield from walk((*getattr(node, "head", ()), *getattr(node, "children", ())))


class Screen:
    """A view, or one of its nodes, after a trip through JSON."""

    def __init__(self, view):
        self.json = msgspec.json.encode(view)
        self.view = msgspec.json.decode(self.json, type=View) if isinstance(view, View) else view
        self.nodes = list(walk(self.view.children))

    def all(self, kind):
        return [node for node in self.nodes if isinstance(node, kind)]

    def button(self, key):
        (found,) = [button for button in self.all(Button) if button.id == key]
        return found

    def form(self, key):
        (found,) = [form for form in self.all(Form) if form.id == key]
        return Screen(found)

    def field(self, name):
        (found,) = [field for field in self.all(Field) if field.name == name]
        return found

    def choices(self, name):
        return [value for value, _, _ in self.field(name).options]

    @property
    def values(self):
        return {field.name: field.value for field in self.all(Field)}

    @property
    def figures(self):
        return {label: value for line in self.all(Figures) for label, value, _ in line.items}

    @property
    def texts(self):
        """All that a user reads."""
        found = [
            getattr(node, name, "") for node in (self.view, *self.nodes) for name in ("title", "text", "label", "note")
        ]
        found += [label for select in self.all(Select) for _, label, _ in select.options]
        found += [heading for table in self.all(Table) for heading in table.head]
        found += [series.label for chart in self.all(Chart) for series in chart.series]
        return [text.replace("\N{NO-BREAK SPACE}", " ") for text in (*found, *self.figures) if text]

    @property
    def rows(self):
        """The words of each table row's cells, by its first cell's."""
        words = [
            [" ".join(filter(None, (getattr(node, "text", "") for node in walk([cell])))) for cell in row]
            for table in self.all(Table)
            for row in table.rows
        ]
        return {first: rest for first, *rest in words if rest}
