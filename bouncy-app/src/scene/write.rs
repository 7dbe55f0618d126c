//! From a [`Scene`] to text. `{:?}` prints a float as TOML, in the fewest digits that read back.

use std::fmt::{self, Display};
use std::io::{self, Write};

use bouncy_core::{Ball, Boundary, Layers, Obstacle, Shape, Surface, Vec2};
use toml_writer::ToTomlValue;

use super::read::{BOUNDARIES, INTEGRATORS, PROPERTIES};
use super::recipe::{ColorBy, Launch, Recipe, Region, Spread, Timing};
use super::value::name_of;
use super::{EDGE_NAMES, FORMAT, Scene};
use crate::limits::MAX_FILE_BYTES;
use crate::{Color, Paint};

pub fn scene(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let mut file = File { out, written: 0 };
    file.head(scene)?;
    for spawn in &scene.spawns {
        file.header("[[spawn]]")?;
        file.timing(spawn.timing)?;
        file.recipe(&spawn.recipe)?;
    }
    file.header("[click]")?;
    file.recipe(&scene.click)?;
    scene.obstacles.iter().try_for_each(|(obstacle, color)| file.obstacle(obstacle, *color))?;
    scene.balls.iter().try_for_each(|(ball, paint)| file.ball(ball, *paint))
}

/// Refuses to grow past what can be read back.
struct File<'a> {
    out: &'a mut dyn Write,
    written: u64,
}

impl Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written + bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.out.write(bytes).inspect(|&count| self.written += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl File<'_> {
    fn header(&mut self, header: &str) -> io::Result<()> {
        writeln!(self, "\n{header}")
    }

    fn key(&mut self, key: &str, value: impl Display) -> io::Result<()> {
        writeln!(self, "{key} = {value}")
    }

    fn optional(&mut self, key: &str, value: Option<impl Display>) -> io::Result<()> {
        value.map_or(Ok(()), |value| self.key(key, value))
    }

    fn head(&mut self, Scene { look, settings, .. }: &Scene) -> io::Result<()> {
        self.key("format", FORMAT)?;
        for (key, text) in [("title", &look.title), ("about", &look.about)] {
            self.optional(key, (!text.is_empty()).then(|| text.to_toml_value()))?;
        }
        self.key("seed", settings.seed)?;
        let show = list(look.show.iter().map(|overlay| Quoted(name_of(overlay))));
        self.optional("show", (!look.show.is_empty()).then_some(show))?;

        self.header("[world]")?;
        self.key("size", Point(settings.size))?;
        self.key("gravity", Point(settings.gravity))?;
        self.key("rate", Number(settings.rate))?;
        self.optional("integrator", name_in(&INTEGRATORS, settings.integrator).map(Quoted))?;
        self.key("collisions", settings.collisions)?;
        self.key("sleep", settings.sleep)?;
        self.key("drag", Number(settings.drag))?;
        self.key("wind", Point(settings.wind))?;
        self.key("background", Quoted(look.background))?;
        self.optional("border", look.border.map(Quoted))?;
        self.key("fit", Quoted(name_of(&look.fit)))?;

        self.header("[edges]")?;
        for (edge, boundary) in EDGE_NAMES.into_iter().zip(settings.edges) {
            match (name_in(&BOUNDARIES, boundary), boundary) {
                (None, Boundary::Wall(surface)) => self.key(edge, inline(surface_keys(surface)))?,
                (name, _) => self.optional(edge, name.map(Quoted))?,
            }
        }
        Ok(())
    }

    fn ball(&mut self, ball: &Ball, paint: Paint) -> io::Result<()> {
        self.header("[[ball]]")?;
        self.key("position", Point(ball.position))?;
        self.key("velocity", Point(ball.velocity))?;
        self.key("radius", Number(ball.radius))?;
        self.key("mass", Number(ball.mass))?;
        self.properties(PROPERTIES.map(|property| Spread::exactly(property.of(*ball))))?;
        // Degrees need more digits than the radians that they must read back to.
        let rotation = f64::from(ball.angle).to_degrees();
        self.optional("rotation", (rotation != 0.0).then_some(Number(rotation)))?;
        self.layers(ball.layers)?;
        self.key("color", Quoted(paint.fill))?;
        self.optional("outline", paint.outline.map(Quoted))
    }

    fn properties(&mut self, values: [Spread; PROPERTIES.len()]) -> io::Result<()> {
        PROPERTIES.iter().zip(values).try_for_each(|(property, value)| {
            let is_default = value == Spread::exactly(property.default());
            self.optional(property.key, (!is_default).then_some(value))
        })
    }

    fn layers(&mut self, Layers { member, mask, .. }: Layers) -> io::Result<()> {
        let numbers = |bits: u32| list((1..=32).filter(|layer| bits >> (layer - 1) & 1 == 1));
        self.optional("layers", (member != u32::MAX).then(|| numbers(member)))?;
        self.optional("meets", (mask != member).then(|| numbers(mask)))
    }

    fn obstacle(&mut self, obstacle: &Obstacle, color: Color) -> io::Result<()> {
        let (header, points, radius) = match obstacle.shape {
            Shape::Segment { from, to, radius, .. } => {
                ("[[segment]]", &[("from", from), ("to", to)][..], radius)
            }
            Shape::Peg { center, radius, .. } => ("[[peg]]", &[("position", center)][..], radius),
            _ => return Err(io::ErrorKind::Unsupported.into()),
        };
        self.header(header)?;
        points.iter().try_for_each(|&(key, point)| self.key(key, Point(point)))?;
        self.key("radius", Number(radius))?;
        let moves = obstacle.velocity != Vec2::ZERO;
        self.optional("velocity", moves.then_some(Point(obstacle.velocity)))?;
        surface_keys(obstacle.surface).try_for_each(|(key, value)| self.key(key, value))?;
        self.layers(obstacle.layers)?;
        self.key("color", Quoted(color))
    }

    fn timing(&mut self, timing: Timing) -> io::Result<()> {
        match timing {
            Timing::Burst { count, arrange } => {
                self.key("count", count)?;
                self.key("arrange", Quoted(name_of(&arrange)))
            }
            Timing::Stream(flow) => {
                self.optional("count", flow.count)?;
                self.key("per_second", Number(flow.per_second))?;
                self.key("start", Number(flow.start))
            }
        }
    }

    fn recipe(&mut self, recipe: &Recipe) -> io::Result<()> {
        match (name_in(&Region::NAMED, recipe.region), recipe.region) {
            (None, Region::Area([x, y])) => {
                let span = |(key, ends): (_, Option<[f32; 2]>)| {
                    Some((key, Spread { ends: ends?, by_radius: false }))
                };
                self.key("region", inline([("x", x), ("y", y)].into_iter().filter_map(span)))?;
            }
            (name, _) => self.optional("region", name.map(Quoted))?,
        }
        self.key("radius", recipe.radius)?;
        match recipe.launch {
            Launch::Velocity(components) => self.key("velocity", list(components))?,
            Launch::Aimed { speed, degrees } => {
                self.key("speed", speed)?;
                self.key("angle", degrees)?;
            }
        }
        self.optional("mass", recipe.mass)?;
        self.properties(recipe.properties)?;
        self.layers(recipe.layers)?;
        let colors = list(recipe.colors.iter().map(Quoted));
        match name_in(&ColorBy::GRADIENTS, recipe.color_by) {
            Some(key) => self.key("color", inline([(key, colors)]))?,
            None => self.key("color", colors)?,
        }
        self.optional("outline", recipe.outline.map(Quoted))
    }
}

fn surface_keys(surface: Surface) -> impl Iterator<Item = (&'static str, Number<f32>)> {
    let unless_zero = |value: f32| (value != 0.0).then_some(value);
    let keys = [
        ("restitution", surface.restitution),
        ("friction", surface.friction),
        ("rest_speed", unless_zero(surface.rest_speed)),
        ("roll_damping", unless_zero(surface.roll_damping)),
        ("jitter", unless_zero(surface.jitter)),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, Number(value?))))
}

fn name_in<T: PartialEq>(names: &[(&'static str, T)], value: T) -> Option<&'static str> {
    names.iter().find(|named| named.1 == value).map(|named| named.0)
}

fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", joined(items))
}

fn inline(entries: impl IntoIterator<Item = (&'static str, impl Display)>) -> String {
    format!("{{ {} }}", joined(entries.into_iter().map(|(key, value)| format!("{key} = {value}"))))
}

struct Number<T>(T);
struct Point(Vec2);
/// For text that needs no escapes.
struct Quoted<T>(T);

impl<T: fmt::Debug> Display for Number<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", [self.0.x, self.0.y])
    }
}

impl<T: Display> Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}

impl Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ends {
            ends if self.by_radius => write!(f, "{{ by_radius = {ends:?} }}"),
            [first, second] if first == second => write!(f, "{first:?}"),
            ends => write!(f, "{ends:?}"),
        }
    }
}
