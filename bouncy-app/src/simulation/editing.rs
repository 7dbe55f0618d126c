//! Changes that a user makes to a running scene, and the energy that they put in.

use bouncy_core::{
    Attractor, AttractorId, BallId, Boundary, Bounds, Edge, Error, Link, LinkId, ObstacleId, Vec2,
};

use super::{Simulation, store};
use crate::scene::recipe::Spread;
use crate::{Color, Settings};

impl Simulation {
    /// Makes a change, and counts the energy that it adds or takes as supplied.
    pub(crate) fn supply<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let own = self.energy() - self.supplied;
        let outcome = change(self);
        // Assigned and not added to, so that one within another counts once.
        self.supplied = self.energy() - own;
        outcome
    }

    fn energy(&self) -> f64 {
        self.world.kinetic_energy() + self.world.potential_energy()
    }

    /// The energy that streams, flippers and the user have put in, less what they took out.
    pub fn supplied_energy(&self) -> f64 {
        self.supplied
    }

    pub fn settings(&self) -> Settings {
        let world = &self.world;
        Settings {
            seed: world.seed(),
            size: self.size(),
            gravity: world.gravity(),
            rate: self.rate,
            integrator: world.integrator(),
            collisions: world.collisions_enabled(),
            sleep: world.sleep_enabled(),
            drag: world.drag(),
            wind: world.wind(),
            air: world.air(),
            table_friction: world.table_friction(),
            edges: Edge::ALL.map(|edge| world.edge(edge)),
        }
    }

    /// Sets the laws that differ, so that nothing is woken for those that do not. The seed and the
    /// rate stay.
    pub(crate) fn change_settings(&mut self, new: &Settings) -> Result<(), Error> {
        let (old, largest) = (self.settings(), self.largest_radius());
        if largest >= new.seams().radius_limit() {
            return Err(Error::BallTooLarge);
        }
        let world = &mut self.world;
        if new.size != old.size {
            world.set_bounds(Bounds::new(Vec2::ZERO, new.size))?;
        }
        for (edge, boundary) in Edge::ALL.into_iter().zip(new.edges) {
            match [world.edge(edge), boundary] {
                [was, _] if was == boundary => {}
                both if both.contains(&Boundary::Periodic) => {
                    world.set_edge_pair(edge, boundary)?;
                }
                _ => world.set_edge(edge, boundary)?,
            }
        }
        macro_rules! set_changed {
            ($($field:ident => $call:expr,)*) => { $(if new.$field != old.$field { $call; })* };
        }
        set_changed! {
            gravity => world.set_gravity(new.gravity)?,
            drag => world.set_drag(new.drag)?,
            wind => world.set_wind(new.wind)?,
            air => world.set_air(new.air)?,
            table_friction => world.set_table_friction(new.table_friction)?,
            integrator => world.set_integrator(new.integrator),
            collisions => world.set_collisions(new.collisions),
            sleep => world.set_sleep(new.sleep),
        }
        Ok(())
    }

    /// Changes the friction of the balls that clicks and streams have yet to add.
    pub(crate) fn set_new_friction(&mut self, friction: f32) {
        self.recipes().for_each(|recipe| recipe.traits.friction = Spread::exactly(friction));
    }

    /// Makes every ball that a click adds this large, at the same density.
    pub(crate) fn set_click_radius(&mut self, radius: f32) {
        let factor = radius / self.click_radius();
        self.click.scale(factor);
        self.click.radius = Spread::exactly(radius);
    }

    /// The mass that is typical of a ball that a click adds.
    pub(crate) fn click_mass(&self) -> f32 {
        self.click.traits.ball(self.click_radius(), Spread::most).mass
    }

    /// The restitution and the friction that are typical of a ball that a click adds.
    pub(crate) fn click_surface(&self) -> [f32; 2] {
        let traits = self.click.traits;
        [traits.restitution, traits.friction].map(|it| it.least().midpoint(it.most()))
    }

    pub(crate) fn set_ball_color(&mut self, id: BallId, color: Color) {
        let mut paint = self.paint(id);
        paint.fill = color;
        store(&mut self.paints, id.index(), paint);
    }

    pub(crate) fn set_obstacle_color(&mut self, id: ObstacleId, color: Color) {
        store(&mut self.obstacle_colors, id.index(), color);
    }

    /// In the colour that suits its kind.
    pub(crate) fn join(&mut self, link: Link) -> Result<LinkId, Error> {
        if self.world.link_count() >= crate::limits::MAX_LINKS {
            return Err(Error::Full);
        }
        let id = self.world.add_link(link)?;
        store(&mut self.link_colors, id.index(), None);
        Ok(id)
    }

    /// In the colour that suits its sign.
    pub(crate) fn attract(&mut self, attractor: Attractor) -> Result<AttractorId, Error> {
        let id = self.world.add_attractor(attractor)?;
        store(&mut self.attractor_colors, id.index(), None);
        Ok(id)
    }

    /// Gives a polyline other points. It keeps all but its id, since a world cannot reshape one.
    pub(crate) fn reshape(&mut self, id: ObstacleId, points: &[Vec2]) -> Result<ObstacleId, Error> {
        let old = self.world.get_obstacle(id).ok_or(Error::StaleId)?;
        let new = self.world.add_polyline(old, points)?;
        let shape = self.world.get_obstacle(new).ok_or(Error::StaleId)?.shape;
        if let Some(flipper) = self.flippers.get(id, old.shape) {
            self.flippers.add(new, flipper, shape);
        }
        self.set_obstacle_color(new, self.obstacle_color(id));
        self.world.remove_obstacle(id);
        Ok(new)
    }

    /// Call when an obstacle has been given another shape, so that a flipper does not turn back.
    pub(crate) fn reseat_flipper(&mut self, id: ObstacleId, old: bouncy_core::Shape) {
        if let (Some(flipper), Some(new)) =
            (self.flippers.get(id, old), self.world.get_obstacle(id))
        {
            self.flippers.add(id, flipper, new.shape);
        }
    }

    pub(crate) fn is_flipper(&self, id: ObstacleId) -> bool {
        self.world.get_obstacle(id).is_some_and(|it| self.flippers.get(id, it.shape).is_some())
    }
}
