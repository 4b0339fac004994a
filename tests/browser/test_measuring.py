"""What the module reads from a scene, with no daemon."""

import pytest

from testkit.browser.game import MODULE
from testkit.standin import GM, PLAYER1, StandIn, WorldSetup
from testkit.standin.world import id_of

MEASURE = """async id => {
  const { default: SceneReader } = await import("/modules/estoc/module/scene/scene-reader.mjs");
  globalThis.surveys ??= {};
  surveys[id] ??= new SceneReader(game.scenes.get(id), { paths: ["system.hp"], item_types: ["weapon"] });
  return JSON.parse(JSON.stringify(surveys[id].take().facts));
}"""
GRIDS = {
    (5, "ft"): (1.524, "ft"),
    (5, "Pieds"): (1.524, "ft"),
    (5, " ft. "): (1.524, "ft"),
    (2, "yd"): (1.8288, "ft"),
    (2, "mètres"): (2, "m"),
    (1, "m"): (1, "m"),
    (1, ""): (1.5, "m"),
    (3, "hexes"): (1.5, "m"),
}


def facts(seat, scene):
    return seat.page.evaluate(MEASURE, id_of(scene))


def test_any_unit_becomes_metres(browser):
    world = WorldSetup()
    scenes = {grid: world.scene(distance=grid[0], units=grid[1], size=50) for grid in GRIDS}
    for scene in scenes.values():
        world.token(scene, None, (3, 1), width=2, height=2)
    with StandIn(browser, world, MODULE) as table:
        gm = table.join(GM)
        for grid, (space, units) in GRIDS.items():
            measured = facts(gm, scenes[grid])
            place = {"x": 4 * space, "y": -2 * space, "facing": 180, "elevation": 0, "size": 2 * space}
            del measured["tokens"][0]["place"]["level"]
            assert (measured["tokens"][0]["place"], measured["units"]) == (pytest.approx(place), units), grid


def test_tokens_and_walls_are_told_once_then_only_when_they_change(browser, generation):
    world = WorldSetup()
    hall = world.scene(distance=10, units="ft")
    gear = [{"name": "Axe", "type": "weapon", "system": {"ob": 5}}, {"name": "Rope"}]
    hero = world.actor("Ana", owner=PLAYER1, system={"hp": 12}, items=gear)
    flags = {"estoc": {"badge": {"token": "", "band": "unhurt"}}}
    ana = world.token(hall, hero, (0, 0), linked=True, rotation=270, elevation=10, disposition=1, flags=flags)
    world.documents[ana]["flags"]["estoc"]["badge"]["token"] = id_of(ana)
    statue = world.token(hall, None, (5, 5), name="Statue", hidden=True)
    world.wall(hall, (1, 0), (1, 1))
    world.wall(hall, (2, 0), (2, 1), sight=0)
    world.wall(hall, (3, 0), (3, 1), move=0, door=1)
    world.wall(hall, (4, 0), (4, 1), door=1, ds=1)
    world.wall(hall, (5, 0), (5, 1), levels=["attic"])
    with StandIn(browser, world, MODULE, generation=generation) as table:
        gm = table.join(GM)
        first, level = facts(gm, hall), "ground" if generation == 14 else ""
        assert first["tokens"][0] == {
            "hidden_in_tracker": False,
            "name_shown": True,
            "actor_in_combat": False,
            "authors": {},
            "id": id_of(ana),
            "name": "Ana",
            "hidden": False,
            "place": {"x": 1.524, "y": -1.524, "facing": 90, "elevation": 3.048, "size": 3.048, "level": level},
            "owners": [PLAYER1],
            "actor": hero,
            "linked": True,
            "disposition": "friendly",
            "combatant": False,
            "copy_of": None,
            "values": {"system.hp": 12},
            "items": [{"id": next(iter(world.documents[hero]["items"])), **gear[0]}],
        }
        walls = [(wall["a"][0], wall.get("opaque"), wall.get("solid"), wall.get("levels")) for wall in first["walls"]]
        upstairs = (15.24, None, None, ["attic"] if generation == 14 else None)
        assert walls == [(3.048, None, None, None), (6.096, False, None, None), (9.144, None, False, None), upstairs]

        gm.page.evaluate("uuid => foundry.utils.fromUuidSync(uuid).delete().then(() => {})", statue)
        later = facts(gm, hall)
        assert (later["full"], later["tokens"], later["gone"], later["walls"]) == (False, [], [id_of(statue)], None)

        glide = f"async id => {{ await canvas.scene.tokens.contents[0].update({{x: 100}}); return ({MEASURE})(id); }}"
        assert [token["place"]["x"] for token in gm.page.evaluate(glide, id_of(hall))["tokens"]] == [4.572]


def test_walls_keep_their_kind_on_any_grid_and_are_read_only_after_a_change(browser):
    world, scenes = WorldSetup(), {}
    for grid_type in range(6):
        for distance, units, space in ((5, "ft", 1.524), (2, "m", 2)):
            scene = scenes[grid_type, space] = world.scene(distance=distance, units=units, grid_type=grid_type)
            world.token(scene, None, (0, 0), level="attic")
            world.wall(scene, (1, 0), (1, 1), sight=10, move=0)
            world.wall(scene, (2, 0), (2, 1), sight=30, threshold={"sight": 2 * distance})
            world.wall(scene, (3, 0), (3, 1), sight=40, threshold={"sight": distance}, dir=2)
            world.wall(scene, (4, 0), (4, 1), sight=30, dir=1, door=1)
            world.floor(scene, distance, (0, 0), (1, 0), (1, 1))
    with StandIn(browser, world, MODULE, generation=14) as table:
        gm = table.join(GM)
        for (grid_type, space), scene in scenes.items():
            told = facts(gm, scene)
            assert [{key: wall[key] for key in wall.keys() - {"a", "b"}} for wall in told["walls"]] == [
                {"terrain": True, "solid": False},
                {"clear_within": 2 * space},
                {"clear_beyond": space, "blocks_from": "right"},
                {"blocks_from": "left"},
            ]
            floor = {"elevation": space, "outlines": [[[0, 0], [space, 0], [space, -space]]]}
            assert told["floors"] == [floor | {"opaque": sight, "solid": not sight} for sight in (True, False)]
            to_side, to_point = space / 2, space / 3**0.5
            centre = (to_point if grid_type > 3 else to_side, -to_point if grid_type in (2, 3) else -to_side)
            place = told["tokens"][0]["place"]
            assert ((place["x"], place["y"]), place["level"]) == (pytest.approx(centre, abs=1e-4), "attic")

        unread = f"""async id => {{
          const walls = Object.getPrototypeOf(game.scenes.get(id).walls), {{ filter }} = walls;
          let reads = 0;
          walls.filter = function (test) {{
            reads += this.contents[0]?.documentName === "Wall";
            return filter.call(this, test);
          }};
          const before = await ({MEASURE})(id), idle = reads;
          await game.scenes.get(id).walls.contents[3].update({{ ds: 1 }});
          const after = await ({MEASURE})(id);
          return [before.walls, idle, after.walls.length, reads];
        }}"""
        assert gm.page.evaluate(unread, id_of(scene)) == [None, 0, 3, 1]
