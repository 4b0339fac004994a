"""What a simulated fighter declares and does in a round. It tries actions; the rules refuse what they must."""

from benchmark.tournament.plain import arms, moving
from bridge.simulator.bout import Bout
from bridge.tactics.arms import missile
from bridge.tactics.orders import Orders, usual_tactic
from rules_core import Action, Fighter
from rules_core.actions.attack import Attack
from rules_core.actions.charge import Charge
from rules_core.actions.escape import Escape
from rules_core.actions.grab import Grab
from rules_core.actions.holds import BreakJoint, Choke, Hold
from rules_core.actions.posture import Face, Stand
from rules_core.actions.prisoners import Release
from rules_core.actions.ranging import Close, Open
from rules_core.actions.shoot import Reload, Shoot, still_to_load
from rules_core.actions.stance import TakeStance, gaits_open
from rules_core.actions.strike import Strike
from rules_core.book.gear import Weapon
from rules_core.chapters.awareness import hidden_from, perceives
from rules_core.chapters.defence import defence_lines
from rules_core.chapters.exchange import exchange
from rules_core.chapters.hands import armed
from rules_core.chapters.line_of_fire import obstruction
from rules_core.chapters.missiles import ranges
from rules_core.chapters.morale import SHAKEN
from rules_core.chapters.parry import guard_bonus, usual_guard
from rules_core.chapters.position import arc_of, engaged, reaches, threatens
from rules_core.chapters.ranges import close_bonus
from rules_core.chapters.rounds import attack_left
from rules_core.chapters.skills import bonus, skill
from rules_core.chapters.walls import blocks_shot
from rules_core.ledger import total_of
from rules_core.state.fighter import GAITS, Gait

SPARE = 20  # percent of its OB, against a foe with no DB
MAIL = 13  # the armour type from which a rider's horse is the better mark


class Tactician:
    """One fighter's mind, for one fight."""

    def __init__(self, bout: Bout, key: str, orders: Orders) -> None:
        self.bout, self.key = bout, key
        self.tactic = orders.tactic or usual_tactic(bout[key], bout.rulebook)
        self.share = orders.parry_share
        self.declared_parry = bout[key].stance.parry
        self.last_declaration: object = None

    def answer(self, offer: Action) -> Action | None:
        foe = self.bout[offer.target or ""]
        return offer if not foe.out or ("fled" in foe.conditions and not foe.senseless) else None

    def foe(self, me: Fighter) -> Fighter | None:
        """Whoever it is at grips or at close range with, else its declared foe while in reach, else the nearest."""
        view = self.bout.view
        tied = (*([me.grip.foe] if me.grip else ()), *sorted(me.gripped_by), *sorted(me.close)) if me.close else ()
        for key in tied:
            if self.quarry(me, view[key]):
                return view[key]
        declared = view.fighters.get(me.stance.foe or "")
        if declared and self.quarry(me, declared) and engaged(view, me, declared):
            return declared
        foes = [other for other in view.fighters.values() if other.side != me.side and self.quarry(me, other)]
        # Among foes equally near, a fixed choice would always doom the same one.
        return min(foes, key=lambda other: me.place.distance(other.place) + self.bout.luck.random() / 100, default=None)

    def quarry(self, me: Fighter, other: Fighter) -> bool:
        return threatens(other, me) and (not hidden_from(other, me) or perceives(self.bout.view, me, other))

    def shoots(self, me: Fighter, foe: Fighter) -> str | None:
        """The weapon that it means to shoot or throw at this foe, if any."""
        if self.tactic not in ("keep_off", "hold") or engaged(self.bout.view, me, foe):
            return None
        return missile(self.bout.view, me)

    # Before the blows

    def declare(self) -> None:
        bout, me = self.bout, self.bout[self.key]
        if me.turn.committed or not (foe := self.foe(me)):
            return
        if arc_of(bout.view, me, foe.place.point) != "front" and not (me.stunned or me.gripped_by):
            bout.do(Face(by=self.key, target=foe.id))
        gait = self.gait(me, foe) if me.mount else None
        share, braced = self.parry_share(me, foe), foe.mount is not None
        declaration = (foe.id, share, gait, braced, me.kit.weapon, me.kit.off_hand, me.close, me.wounds.useless)
        if declaration != self.last_declaration:
            guard = usual_guard(bout.view, me, foe.id)
            most = guard_bonus(me, guard) if guard else 0
            parry = self.own_parry(me, foe, most) if share is None else most * share // 100
            stands = not (parry or me.stance.parry or gait) and (me.stance.foe, me.stance.braced) == (foe.id, braced)
            if stands or bout.do(TakeStance(by=self.key, target=foe.id, parry=parry, gait=gait, braced=braced)):
                self.last_declaration = declaration

    def parry_share(self, me: Fighter, foe: Fighter) -> int | None:
        """Return the share of its OB that it is told to parry with. None leaves it to its own judgement."""
        view = self.bout.view
        theirs = view.weapon(foe)
        if self.shoots(me, foe) or (theirs and theirs.launcher and not engaged(view, me, foe)):
            return 0
        if me.stunned or SHAKEN in me.turn.done:
            return 100
        if self.share is not None:
            return self.share
        if foe.stunned or foe.helpless:
            return 0
        if not (me.kit.weapon or me.kit.shield or me.kit.carried or me.sheet.natural_attacks or me.close) and armed(
            view, foe
        ):
            return 100  # bare hands can do nothing until a clean parry lets them in
        return None

    def own_parry(self, me: Fighter, foe: Fighter, most: int) -> int:
        """The one that it came with, or else what it can spare: against a well-covered foe, nothing."""
        if self.declared_parry:
            return min(most, self.declared_parry)
        view = self.bout.view
        return max(0, most * SPARE // 100 - max(0, total_of(defence_lines(view, exchange(view, me, foe), "melee"))))

    def gait(self, me: Fighter, foe: Fighter) -> Gait:
        wanted: Gait
        if me.stunned:
            wanted = "halt"
        elif self.shoots(me, foe):
            wanted = "canter" if self.circles(me) else "halt"
        elif self.tactic == "charge":
            wanted = "gallop"
        elif self.tactic == "hold" or engaged(self.bout.view, me, foe):
            wanted = "halt"
        else:
            wanted = "canter" if me.place.distance(foe.place) > self.bout.view.rulings.mounted.ride_on else "walk"
        open_to_it = gaits_open(self.bout.view, self.bout[me.mount or ""])
        return min(open_to_it, key=lambda gait: abs(GAITS.index(gait) - GAITS.index(wanted)))

    def circles(self, me: Fighter) -> bool:
        return self.tactic == "keep_off" and me.mount is not None and skill(me, "mounted_archery").ranks > 0

    # The blows

    def act(self) -> None:
        for _ in range(2 if "hasted" in self.bout[self.key].conditions else 1):
            me = self.bout[self.key]
            if not me.out and (foe := self.foe(me)):
                self.take_turn(me, foe)

    def take_turn(self, me: Fighter, foe: Fighter) -> None:
        bout, key = self.bout, self.key
        if me.grip and me.grip.foe != foe.id:
            bout.do(Release(by=key))
        if me.gripped_by:
            bout.do(Escape(by=key))
        if not me.on_feet:
            bout.do(Stand(by=key))
        if me.stunned or SHAKEN in me.turn.done or bout[key].out:
            return
        if item := self.shoots(bout[key], foe):
            self.shoot(foe, item)
            return
        arms.arm_for_melee(bout, key, foe.id in me.close)
        self.come_to_blows(bout[key], foe)
        if attack_left(bout[key]) or bout[key].grip:
            self.fight(foe.id)

    def shoot(self, foe: Fighter, item: str) -> None:
        bout, key = self.bout, self.key
        arms.arm_to_shoot(bout, key, item)
        me = bout[key]
        farthest = ranges(bout.view, bout.rulebook.weapons[item])[-1].upto
        no_shot = me.place.distance(foe.place) > farthest or blocks_shot(bout.view, me.place, foe.place)
        if not (self.circles(me) and moving.circle(bout, me, foe)) and no_shot and self.tactic != "hold":
            moving.approach(bout, me, foe)
        if still_to_load(bout[key]):
            bout.do(Reload(by=key))
        foe = self.clear_mark(bout[key], foe, bout.rulebook.weapons[item])
        target = foe.mount if foe.mount and foe.sheet.armour >= MAIL else foe.id
        if bout.do(Shoot(by=key, target=target)):
            bout.do(Reload(by=key))

    def clear_mark(self, me: Fighter, foe: Fighter, weapon: Weapon) -> Fighter:
        """This foe, unless the shot would put a friend at risk (MIS-8) and one at another foe would not."""
        view = self.bout.view

        def is_safe(mark: Fighter) -> bool:
            return all(each.side != me.side for each in obstruction(view, me, mark, weapon)[1])

        if is_safe(foe):
            return foe
        farthest = ranges(view, weapon)[-1].upto
        others = [each for each in view.fighters.values() if self.quarry(me, each) and each.id != foe.id]
        for other in sorted(others, key=lambda each: me.place.distance(each.place)):
            in_range = me.place.distance(other.place) <= farthest
            if in_range and is_safe(other) and not blocks_shot(view, me.place, other.place):
                return other
        return foe

    def come_to_blows(self, me: Fighter, foe: Fighter) -> None:
        bout = self.bout
        charging = self.tactic == "charge" and attack_left(me) and not me.close
        if charging and bout.do(Charge(by=self.key, target=foe.id, ride_on=True)):
            return
        if charging and me.mount and moving.ride_past(bout, me, foe):  # to gain room for the next
            return
        if reaches(bout.view, me, foe) or (self.tactic == "hold" and not engaged(bout.view, me, foe)):
            return
        # Nobody on foot catches a horse that is moving fast: he waits for its pass.
        outrun = foe.mount and not me.mount and GAITS.index(bout[foe.mount].gait) > GAITS.index("walk")
        if not outrun and (attack_left(me) or not me.mount):
            moving.approach(bout, me, foe)

    def fight(self, foe: str) -> None:
        bout, key = self.bout, self.key
        if bout[foe].out:
            return
        self.choose_range(bout[key], bout[foe])
        if self.tactic == "grapple" and self.wrestle(foe):
            return
        me = bout[key]
        fists = me.close and not (armed(bout.view, me) or me.sheet.natural_attacks)
        if (fists or not bout.do(Attack(by=key, target=foe))) and me.close:
            bout.do(Strike(by=key, target=foe))

    def choose_range(self, me: Fighter, foe: Fighter) -> None:
        """Bare hands and short weapons close when they can; a weapon that is worse there opens the range again."""
        view = self.bout.view
        weapon = view.weapon(me) or view.off_hand(me)
        bare = weapon is None and not me.sheet.natural_attacks
        wants_close = bare or self.tactic == "grapple" or (weapon is not None and weapon.short)
        if foe.id not in me.close:
            if wants_close:
                self.bout.do(Close(by=self.key, target=foe.id))
        elif weapon and not wants_close and close_bonus(view, me, weapon) < bonus(me, weapon.family):
            self.bout.do(Open(by=self.key, target=foe.id))

    def wrestle(self, foe: str) -> bool:
        """Grabs, then holds until the foe is immobilised. False leaves it free to strike."""
        bout, key = self.bout, self.key
        if not bout[key].grip:
            bout.do(Grab(by=key, target=foe, part="arm" if armed(bout.view, bout[foe]) else "neck"))
        if not (grip := bout[key].grip):
            return False
        holding = not grip.at_least("immobilised") and bout.do(Hold(by=key))
        return bout.do(BreakJoint(by=key)) or bout.do(Choke(by=key)) or holding
