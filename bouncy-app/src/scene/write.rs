//! From a [`Scene`] to text, a table at a time, so that a million balls need no copy in memory.

use std::io::{self, Write};

use bouncy_core::Shape;
use serde::Serialize;

use super::forms::Both;
use super::keys::{
    ArcKeys, AttractorKeys, BallKeys, EdgeKeys, HeadKeys, LabelKeys, LinkKeys, ObstacleKeys,
    PegKeys, PolylineKeys, RecipeKeys, SegmentKeys, SpawnKeys, Tables, WorldKeys,
};
use super::{Scene, SceneObstacle};
use crate::limits::MAX_FILE_BYTES;

pub fn scene(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let Scene { look, settings, balls, forces, links, attractors, obstacles, spawns, click } =
        scene;
    let mut file = File { out, written: 0 };
    file.add(&HeadKeys::of(look, settings))?;
    file.add(&Tables {
        world: Some(WorldKeys::of(look, settings)),
        edges: Some(EdgeKeys::of(settings)),
        spawn: (!spawns.is_empty()).then(|| spawns.iter().map(SpawnKeys::of).collect()),
        attractor: (!attractors.is_empty())
            .then(|| attractors.iter().map(AttractorKeys::of).collect()),
        label: (!look.labels.is_empty()).then(|| look.labels.iter().map(LabelKeys::of).collect()),
        click: Some(RecipeKeys::of(click)),
        ..Tables::default()
    })?;
    obstacles.iter().try_for_each(|it| file.add(&obstacle(it)?))?;
    balls.iter().enumerate().try_for_each(|(number, (ball, paint))| {
        let keys = BallKeys::of(ball, *paint, forces.get(&number).copied().unwrap_or_default());
        file.add(&Tables { ball: Some(vec![keys]), ..Tables::default() })
    })?;
    links.iter().try_for_each(|link| {
        file.add(&Tables { link: Some(vec![LinkKeys::of(link)]), ..Tables::default() })
    })
}

fn obstacle(listed: &SceneObstacle) -> io::Result<Tables> {
    let (shared, mut tables) = (ObstacleKeys::of(listed), Tables::default());
    match listed.obstacle.shape {
        Shape::Segment { from, to, radius, .. } => {
            tables.segment = Some(vec![Both { own: SegmentKeys::of(from, to, radius), shared }]);
        }
        Shape::Peg { center, radius, .. } => {
            tables.peg = Some(vec![Both { own: PegKeys::of(center, radius), shared }]);
        }
        Shape::Arc { center, radius, start, sweep, thickness, .. } => {
            let own = ArcKeys::of(center, radius, start, sweep, thickness);
            tables.arc = Some(vec![Both { own, shared }]);
        }
        Shape::Polyline { closed, radius, .. } => {
            let own = PolylineKeys::of(&listed.points, closed, radius);
            tables.polyline = Some(vec![Both { own, shared }]);
        }
        _ => return Err(io::ErrorKind::Unsupported.into()),
    }
    Ok(tables)
}

/// Refuses to grow past what can be read back.
struct File<'a> {
    out: &'a mut dyn Write,
    written: u64,
}

impl File<'_> {
    fn add(&mut self, keys: &impl Serialize) -> io::Result<()> {
        let text = toml::to_string(keys).map_err(io::Error::other)?;
        let gap = if self.written == 0 { "" } else { "\n" };
        self.written += (gap.len() + text.len()) as u64;
        if self.written > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        write!(self.out, "{gap}{text}")
    }
}
