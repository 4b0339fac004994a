"""The shape of `data/rulings.toml`, which says what each number means."""

from typing import Annotated, Literal

from msgspec import Meta

from rules_core.book.gear import Range
from rules_core.book.tables import Critical
from rules_core.state.encounter import Light
from rules_core.state.fighter import Cover, Gait, Hold, Pace
from rules_core.state.sheet import Helmet
from rules_core.state.value import Bonus, Count, Length, Value

Difficulty = Literal[
    "routine", "easy", "light", "medium", "hard", "very_hard", "extremely_hard", "sheer_folly", "absurd"
]  # fmt: skip
Result = Literal[
    "spectacular_failure", "absolute_failure", "failure", "partial_success", "near_success", "success",
    "absolute_success",
]  # fmt: skip
Severity = Literal["A", "B", "C", "D", "E"]
Gravity = Literal["light", "medium", "severe"]
Angle = Annotated[float, Meta(ge=0, le=180)]
Share = Annotated[float, Meta(ge=0, le=10)]
Slowing = Annotated[float, Meta(ge=1, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]


class Optional(Value, frozen=True):
    moving_mount: bool
    axe_zones: bool
    stray_shots: bool
    morale: bool
    exhaustion: bool


class MovingManoeuvre(Value, frozen=True):
    step: Positive
    most: Count
    fall: Bonus


class Activity(Value, frozen=True):
    pick_up: Count
    grapple: Count
    disengage: Count
    silent_kill: Count
    unhorse: Count
    plant_shield: Count
    sling_shield: Count
    bind: Count
    first_aid: Count
    after_moving: Count
    beside_a_parry: Count


class Openings(Value, frozen=True):
    parry_rounds: Count


class Awareness(Value, frozen=True):
    helmet: dict[Helmet, Bonus]
    light: dict[Light, Bonus]
    din: Bonus
    one_foe: Bonus
    front: Bonus
    near_flanks: Bonus
    near: Length
    flanks: Bonus
    all_round: Bonus
    memory: Count
    notices: Bonus
    earshot: Length


class Seeing(Value, frozen=True):
    melee: dict[Literal["dim", "dark", "blinded"], Bonus]
    missile: dict[Literal["dim", "dark", "blinded"], Bonus]
    plain_view: dict[Light, Length]


class Disengaging(Value, frozen=True):
    one_in_front: Difficulty
    several_in_front: Difficulty
    flank: Difficulty
    rear: Difficulty
    surrounded: Difficulty


class Position(Value, frozen=True):
    front: Angle
    flank: Angle
    arm: Length
    least_reach: Length
    far: Length
    prone_far: Bonus
    prone_attacker: Bonus
    room: Length
    crowded: Bonus
    hemmed_in: Bonus
    thrust_share: Share
    eye_height: Length
    rampart_within: Length
    rampart_height: Length
    rampart_cover: Literal["none", "partial_soft", "half_soft", "partial_hard", "half_hard"]
    melee_height: Length
    from_above: Bonus
    from_below: Bonus
    long_enough: Length
    shot_height: Length
    shot_from_above: Bonus


class Surprise(Value, frozen=True):
    short: Share
    one_handed: Share
    other: Share
    stunned: Share
    most: Count
    hiding: Count
    most_hiding: Count


class Wounding(Value, frozen=True):
    constitution: Count
    fading_rounds: Positive
    further_criticals: dict[Literal["F", "G", "H", "I", "J"], Annotated[str, Meta(pattern="^[A-E]{0,5}$")]]


class Tending(Value, frozen=True):
    stops: dict[Result, Count]
    on_oneself: Bonus
    stabilises: Bonus
    wakes: Bonus


class Recovery(Value, frozen=True):
    light_to: Bonus
    medium_to: Bonus
    difficulty: dict[Gravity, Difficulty]
    treated: Bonus
    hours: Positive
    active_hours: Positive
    days: dict[Gravity, Positive]
    untreated: Positive
    shots_found: Annotated[float, Meta(ge=0, le=1)]
    senseless_minutes: Positive


class CloseRange(Value, frozen=True):
    excess: Annotated[float, Meta(ge=0.01, le=100)]
    shove: Length


class Grappling(Value, frozen=True):
    neck: Bonus
    reversed: Bonus
    lost: Bonus
    gripped: Bonus
    held: Bonus
    locked: Bonus
    penalty: dict[Hold, Bonus]
    faints: Positive
    dies: Positive
    size_step: Count
    too_big: Positive
    other_grip: Count
    broken: dict[Literal["arm", "leg", "body"], Critical]


class Prisoners(Value, frozen=True):
    drag_cost: Positive
    bind_rounds: Positive


class Hazards(Value, frozen=True):
    fall_per_metre: Count
    least_fall: Length
    edge_within: Length


class Disarming(Value, frozen=True):
    at_feet: Count
    nearby: Count
    near: Length
    far: Length
    riposte: Count


class Options(Value, frozen=True):
    subdual: Count
    parry_penalty: Bonus
    flexible: Count
    handy: Count
    all_out_parry: Bonus


class ShieldUse(Value, frozen=True):
    wall: dict[Literal["none", "small", "great"], Bonus]
    planted: Cover
    neighbour_within: Length
    neighbour_facing: Angle
    wall_cost: Positive


class Missiles(Value, frozen=True):
    quiver: Count
    into_melee: Bonus
    within_reach: Bonus
    archery_within: Bonus
    to_the_rear: Bonus
    jolts: dict[Gait, Bonus]
    along: Angle
    axe_zones: tuple[Length, ...]
    axe_ranges: Annotated[tuple[Range, ...], Meta(min_length=1)]
    moving_target: dict[Literal[Gait, Pace], tuple[Bonus, Bonus, Bonus]]


class LineOfFire(Value, frozen=True):
    clearance: Length
    each: Bonus
    most: Bonus
    below: Length
    arcs_beyond: Length
    near_target: Length


class Mounted(Value, frozen=True):
    charge: dict[Gait, Bonus]
    unhorse: dict[Gait, Bonus]
    unhorsing_severity: Severity
    fall: Bonus
    fall_per_gait: Bonus
    dodge_share: Share
    gait_steps: Positive
    mounting_gait: Gait
    lamed: Gait
    wounded: dict[Gait, Share]
    uncouched_share: Share
    sprint: Bonus
    ride_on: Length


class Nerve(Value, frozen=True):
    steady: Bonus
    bolts: Bonus
    throws: Bonus
    warhorse: Bonus
    short: Length
    bolt: Length


class Movement(Value, frozen=True):
    paces: dict[Pace, Length]
    gaits: dict[Gait, Length]
    move: Length
    run: Share
    sprint: Share
    mount_dash: Share
    step: Length
    free: Length
    awkward: Slowing
    crawling: Slowing
    horse_most: Length
    run_up: dict[Literal[Gait, Pace], Length]
    straight: Length
    swerve: Angle
    clearance: Length
    rides_through: Gait


class Experience(Value, frozen=True):
    hit: Count
    critical: Count
    foe: Count
    per_level: Count


class Morale(Value, frozen=True):
    hits_lost: Positive
    losses: Share
    heavy_losses: Share
    level: Positive
    heavy_level: Positive
    flees: Positive
    falls_back: Length


Tiredness = Literal["winded", "tired", "weary", "spent"]


class Exhaustion(Value, frozen=True):
    rounds: Positive
    sprint: Count
    shield_rounds: Positive
    over: dict[Tiredness, Count]
    penalty: dict[Tiredness, Bonus]
    regained: Count


class Rulings(Value, frozen=True):
    optional: Optional
    manoeuvre: MovingManoeuvre
    activity: Activity
    openings: Openings
    awareness: Awareness
    sight: Seeing
    disengage: Disengaging
    position: Position
    surprise: Surprise
    wounds: Wounding
    first_aid: Tending
    recovery: Recovery
    close_range: CloseRange
    grappling: Grappling
    prisoners: Prisoners
    hazards: Hazards
    disarming: Disarming
    options: Options
    shield_use: ShieldUse
    missiles: Missiles
    line_of_fire: LineOfFire
    mounted: Mounted
    nerve: Nerve
    morale: Morale
    exhaustion: Exhaustion
    experience: Experience
    movement: Movement
