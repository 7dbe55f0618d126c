//! A fixed world that is given the same calls as a heap world, and must give the same bits.

use crate::scene::{MOST_MACHINE_BALLS, Scene};
use bouncy_core::{Continuation, FixedWorld, HeapWorld, Report, Room, World};

/// Each world is replaced by its clone once in this many steps, and never both at once. As often,
/// the fixed one is loaded from the heap's snapshot.
const CLONING: u64 = 22;

/// With contacts to spare for balls of mixed sizes.
type Roomy = FixedWorld<{ 2 * MOST_MACHINE_BALLS }, 1280, 2048, 16, Room<400, 3>>;

pub struct Twin(Option<Box<Roomy>>);

impl Twin {
    /// Only a scene of machines or of links has one.
    pub fn of(scene: &Scene) -> Self {
        let has_one = !scene.machines.is_empty() || scene.rigging.is_some();
        let mut twin = Self(has_one.then(|| Box::new(Roomy::new())));
        twin.call(|world| scene.build(world));
        twin
    }

    pub fn none() -> Self {
        Self(None)
    }

    pub fn call(&mut self, call: impl FnOnce(&mut World)) {
        if let Some(twin) = &mut self.0 {
            call(&mut **twin);
        }
    }

    /// Takes the step that `world` has just taken, and says how the two differ if they do.
    pub fn follow(&mut self, world: &mut HeapWorld, report: Report, dt: f32) -> Option<String> {
        let twin = self.0.as_mut()?;
        let own = twin.step(dt);
        let has_same_events = own == report
            && twin.impacts().eq(world.impacts())
            && twin.crossings().eq(world.crossings());
        if twin.state_hash() != world.state_hash() || !(has_same_events || own.lost_events > 0) {
            self.0 = None;
            return Some(format!("{own:?} in the fixed world, and {report:?} on the heap"));
        }
        match world.steps() % CLONING {
            0 => *twin = twin.clone(),
            phase if phase == CLONING / 2 => *world = world.clone(),
            phase if phase == CLONING / 4 => {
                let mut bytes = vec![0; world.snapshot_len()];
                let outcome = world.save(&mut bytes).and_then(|_| twin.load(&bytes));
                return (outcome != Ok(Continuation::Exact))
                    .then(|| format!("a load gave {outcome:?}"));
            }
            _ => {}
        }
        None
    }
}
