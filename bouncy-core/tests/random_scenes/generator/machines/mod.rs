//! Scenes of machines, which run for a while and are then switched off.

mod driven;
mod seats;
mod shapes;
mod still;

use super::{Plan, UNITS, balls, empty_scene, finish, obstacles, plan};
use crate::dice::Dice;
use crate::geometry::Capsule;
use crate::machine::Machine;
use crate::outline::Outline;
use crate::scene::{MOST_MACHINE_BALLS, Matter, Scene};
use bouncy_core::{Vec2, vec2};

/// Keeps these seeds apart from those of ordinary scenes.
const FAMILY: u64 = 0x6d61_6368_696e_6573;
/// The box's least side, in radii of the largest ball, so that there is room for what moves.
const LEAST_SIDE: f32 = 32.0;
const TRIES: usize = 20;

type Feature = fn(&mut Shop) -> Vec<Machine>;

/// These hold the balls, so there is at most one.
const VESSELS: [(&str, Feature); 3] =
    [("cage", still::cage), ("drum", driven::drum), ("shaken cage", driven::shaken_cage)];

const FEATURES: [(&str, Feature); 15] = [
    ("arc bowl", still::bowl),
    ("arcs", still::arcs),
    ("terrain", still::terrain),
    ("polylines", still::polylines),
    ("one-way", still::one_way_shelves),
    ("sensors", still::sensors),
    ("pockets", still::pockets),
    ("rotor", driven::rotor),
    ("fast rotor", driven::fast_rotor),
    ("flippers", driven::flippers),
    ("shaken tray", driven::shaken_tray),
    ("one-way lift", driven::one_way_lift),
    ("bumpers", driven::bumpers),
    ("belts", driven::belts),
    ("moving sensors", driven::moving_sensors),
];

/// What features are made with.
struct Shop<'a> {
    plan: &'a Plan,
    dice: &'a mut Dice,
    matter: Matter,
    /// How long the machines run.
    seconds: f32,
}

impl Shop<'_> {
    fn side(&self) -> f32 {
        self.plan.size.x.min(self.plan.size.y)
    }

    fn spot(&mut self, x: [f32; 2], y: [f32; 2]) -> Vec2 {
        obstacles::spot(self.plan, self.dice, x, y)
    }

    fn half_thickness(&mut self) -> f32 {
        obstacles::half_thickness(self.plan, self.dice)
    }

    fn sign(&mut self) -> f32 {
        self.dice.pick(&[-1.0, 1.0])
    }

    /// Between two multiples of the speed of a fall through the box.
    fn speed(&mut self, low: f32, high: f32) -> f32 {
        self.plan.fall_speed * self.dice.magnitude(low, high)
    }

    fn some(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> Machine) -> Vec<Machine> {
        (0..self.dice.count(1, most)).map(|_| make(self)).collect()
    }
}

pub fn scene(seed: u64) -> Scene {
    let dice = &mut Dice::new(seed ^ FAMILY);
    let unit = dice.pick(&UNITS);
    let gravity = dice.pick(unit.gravities);
    let matter =
        dice.weighted(&[(2.5, Matter::Elastic), (4.0, Matter::Settling), (3.5, Matter::Any)]);
    let counts = [(4.0, [1.0, 6.0]), (5.0, [6.0, 40.0]), (1.0, [40.0, MOST_MACHINE_BALLS as f32])];
    let mut plan = plan(dice, unit, gravity, matter, &counts);
    let least = LEAST_SIDE * plan.largest;
    plan.size = vec2(plan.size.x.max(least), plan.size.y.max(least));
    plan.fall_speed = (2.0 * gravity * plan.size.y).sqrt();

    let mut scene = empty_scene(dice, &plan, unit, gravity, matter);
    let seconds = plan.fall_time() * dice.between(3.0, 8.0);
    let shop = &mut Shop { plan: &plan, dice, matter, seconds };
    let has_vessel = shop.dice.chance(0.35) && install(&mut scene, shop, &VESSELS);
    if !has_vessel && shop.dice.chance(0.25) {
        obstacles::furnish(&mut scene, &plan, shop.dice);
    }
    for _ in 0..shop.dice.weighted(&[(4.0, 1), (4.0, 2), (2.0, 3)]) - usize::from(has_vessel) {
        install(&mut scene, shop, &FEATURES);
    }
    while scene.machines.is_empty() {
        install(&mut scene, shop, &FEATURES);
    }
    if !has_vessel {
        driven::edges(&mut scene, shop);
    }
    (scene.driven_until, scene.busy_until) = (seconds, seconds);

    if has_vessel && dice.chance(0.85) {
        seats::fill_vessel(&mut scene, &plan, dice);
    }
    if scene.balls.is_empty() {
        balls::fill(&mut scene, &plan, dice);
    }
    if dice.chance(0.25) {
        seats::lay(&mut scene, dice);
    }
    finish(scene, &plan, dice)
}

/// Adds one of some features if there is room for it, and says whether there was.
fn install(scene: &mut Scene, shop: &mut Shop, features: &[(&'static str, Feature)]) -> bool {
    let (name, make) = shop.dice.pick(features);
    for _ in 0..TRIES {
        let mut machines = make(shop);
        if !machines.is_empty() && has_room(scene, shop, &machines) {
            let surface = shop.plan.materials.surface(shop.dice);
            for Machine { obstacle, .. } in &mut machines {
                obstacle.surface.restitution = obstacle.surface.restitution.or(surface.restitution);
                obstacle.surface.friction = obstacle.surface.friction.or(surface.friction);
            }
            scene.machines.append(&mut machines);
            scene.features.push(name);
            scene.may_pinch |= name == "flippers";
            return true;
        }
    }
    false
}

/// Whatever moves or kicks keeps clear of the walls and of all other features.
fn has_room(scene: &Scene, shop: &Shop, new: &[Machine]) -> bool {
    let room = obstacles::PADDLE_ROOM * 2.0 * shop.plan.largest;
    let claims = |machines: &[Machine]| -> Vec<(Capsule, bool)> {
        let solids = machines.iter().filter(|machine| !machine.is_zone());
        solids.flat_map(|machine| claim(machine, shop.seconds)).collect()
    };
    let mut old = claims(&scene.machines);
    old.extend(scene.obstacles.iter().map(|obstacle| (obstacle.shape.into(), false)));
    old.extend(scene.paddles.iter().map(|paddle| (obstacles::sweep(paddle), true)));
    claims(new).into_iter().all(|(own, is_lively)| {
        let [low, high] = [own.bounds().min, shop.plan.size - own.bounds().max];
        (!is_lively || [low.x, low.y, high.x, high.y].into_iter().all(|gap| gap >= room))
            && old.iter().all(|(other, is_too)| !(is_lively || *is_too) || own.gap(other) >= room)
    })
}

/// Capsules round every place that a machine takes, and whether it needs room round them.
fn claim(machine: &Machine, seconds: f32) -> Vec<(Capsule, bool)> {
    let (obstacle, outline) = (machine.obstacle, outline(machine));
    let is_lively = machine.moves() || obstacle.surface.kick > 0.0;
    let stray = obstacle.shake.amplitude.length() + obstacle.velocity.length() * seconds;
    let mut capsules = outline.cover();
    if machine.moves() && (obstacle.spin != 0.0 || obstacle.pivot.is_some()) {
        let pivot = obstacle.pivot.unwrap_or(shapes::center(machine));
        capsules = vec![Capsule::disc(pivot, outline.reach(pivot.into()) as f32)];
    }
    capsules
        .into_iter()
        .map(|it| (Capsule { radius: it.radius + stray, ..it }, is_lively))
        .collect()
}

fn outline(machine: &Machine) -> Outline {
    Outline::new(machine.obstacle.shape, &machine.points)
}

/// Capsules that cover every machine that stops balls, as it starts.
pub fn cover(scene: &Scene) -> impl Iterator<Item = Capsule> {
    let solids = scene.machines.iter().filter(|machine| !machine.is_zone());
    solids.flat_map(|machine| outline(machine).cover())
}

pub use shapes::transform;
