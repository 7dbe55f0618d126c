//! The one table of what can be read and set, which the window and the terminal both show.
//!
//! Each kind of thing lists its properties once, in a function that fills a [`Form`]. That same
//! function takes a new value when the form has one. Values are set as text, however they were
//! entered, so every frontend refuses the same ones in the same words.

mod ball;
mod form;
mod link;
mod obstacle;
mod world;

use bouncy_core::{AttractorId, BallId, LinkId, ObstacleId};

pub use form::{Field, Property, Scale, shown};

use self::form::Form;
use super::work::Usual;
use crate::Simulation;

/// Something that has properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Subject {
    #[default]
    World,
    Ball(BallId),
    Obstacle(ObstacleId),
    Link(LinkId),
    Attractor(AttractorId),
}

impl Subject {
    /// Such as `Ball 3`, or `None` once it is gone.
    pub(super) fn title(self, simulation: &Simulation) -> Option<String> {
        let world = simulation.world();
        let title = match self {
            Self::World => "world".to_owned(),
            Self::Ball(id) => format!("ball {}", world.get(id)?.tag),
            Self::Obstacle(id) => simulation.obstacle_name(id)?.replace(':', " "),
            Self::Link(id) => format!("{} {}", link::name(world.get_link(id)?.kind), id.index()),
            Self::Attractor(id) => {
                world.get_attractor(id).map(|_| format!("attractor {}", id.index()))?
            }
        };
        Some(title[..1].to_uppercase() + &title[1..])
    }

    /// The world, and then everything in it.
    pub(super) fn all(simulation: &Simulation) -> impl Iterator<Item = Self> + Clone {
        let world = simulation.world();
        ([Self::World].into_iter())
            .chain(world.iter().map(|it| Self::Ball(it.0)))
            .chain(world.obstacles().map(|it| Self::Obstacle(it.0)))
            .chain(world.links().map(|it| Self::Link(it.0)))
            .chain(world.attractors().map(|it| Self::Attractor(it.0)))
    }

    pub(super) fn properties(self, simulation: &Simulation, usual: Usual) -> Vec<Property> {
        let mut form = Form::new(usual, None);
        self.fill(simulation, &mut form);
        form.properties
    }

    /// Gives a property the value that `text` stands for, or says why not. A polyline that changes
    /// shape becomes another subject, which is returned.
    pub(super) fn set(
        self,
        simulation: &mut Simulation,
        usual: Usual,
        property: &Property,
        text: &str,
    ) -> Result<Self, String> {
        let mut form = Form::new(usual, Some((property, text)));
        let draft = self.fill(simulation, &mut form).ok_or("it is gone")?;
        form.verdict()?;
        draft(simulation).map_err(|error| error.to_string())
    }

    fn fill(self, simulation: &Simulation, form: &mut Form) -> Option<Draft> {
        match self {
            Self::World => Some(world::fill(simulation, form)),
            Self::Ball(id) => ball::fill(id, simulation, form),
            Self::Obstacle(id) => obstacle::fill(id, simulation, form),
            Self::Link(id) => link::fill(id, simulation, form),
            Self::Attractor(id) => link::fill_attractor(id, simulation, form),
        }
    }
}

/// Writes a form's values back. Only one of them has changed, so it fails whole or not at all.
type Draft = Box<dyn FnOnce(&mut Simulation) -> Result<Subject, bouncy_core::Error>>;
