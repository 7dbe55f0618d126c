//! The public values as bytes. Snapshots that exist depend on every order and number here.

use super::{Field, Reader, Writer, fields};
use crate::id::Key;
use crate::*;

fields!(Vec2 { x, y });
fields!(Bounds { min, max });
fields!(Layers { member, mask });
fields!(Surface { restitution, friction, rest_speed, roll_damping, jitter, kick, belt });
fields!(Attractor { position, strength, tag });
fields!(Link { ball, other, kind, length, stiffness, damping, tag });
fields!(Key { slot, generation });
fields!(Ball {
    position,
    velocity,
    radius,
    mass,
    spin,
    angle,
    restitution,
    friction,
    rolling_resistance,
    gravity_scale,
    layers,
    tag,
});

macro_rules! ids {
    ($($type:ident)*) => {$(
        impl Field for $type {
            const WIDTH: usize = Key::WIDTH;

            fn put(&self, out: &mut Writer) {
                out.put(&self.0);
            }

            fn take(input: &mut Reader) -> Option<Self> {
                input.take().map(Self)
            }
        }
    )*};
}

ids!(BallId ObstacleId);

/// Writes an enum as a byte for its variant, and then that one's fields, padded to the widest's.
macro_rules! variants {
    ($type:ident, $widest:ty, $($code:literal $variant:ident { $($field:tt: $name:ident),* })*) => {
        impl Field for $type {
            const WIDTH: usize = u8::WIDTH + <$widest>::WIDTH;

            fn put(&self, out: &mut Writer) {
                let start = out.written();
                match self {
                    $(Self::$variant { $($field: $name),* } => {
                        out.put::<u8>(&$code);
                        $(out.put($name);)*
                    })*
                }
                out.pad(start, Self::WIDTH);
            }

            fn take(input: &mut Reader) -> Option<Self> {
                let mut input = input.part(Self::WIDTH)?;
                match input.take::<u8>()? {
                    $($code => Some(Self::$variant { $($field: input.take()?),* }),)*
                    _ => None,
                }
            }
        }
    };
}

type Nothing = [u8; 0];

variants! { Integrator, Nothing, 0 Exact {} 1 Euler {} }
variants! { Edge, Nothing, 0 MinX {} 1 MaxX {} 2 MinY {} 3 MaxY {} }
variants! { LinkKind, Nothing, 0 Rod {} 1 Rope {} 2 Spring {} }
variants! { LinkEnd, Vec2, 0 Ball { 0: id } 1 Anchor { 0: point } }
variants! { Boundary, Surface, 0 Wall { 0: surface } 1 Wrap {} 2 Open {} 3 Drain {} 4 Periodic {} }
variants! { Party, (Key, u64),
    0 Ball { id: id, tag: tag }
    1 Obstacle { id: id, tag: tag }
    2 Edge { 0: edge }
}
variants! { Shape, [f32; 6],
    0 Segment { from: from, to: to, radius: radius }
    1 Peg { center: center, radius: radius }
    2 Arc { center: center, radius: radius, start: start, sweep: sweep, thickness: thickness }
    3 Polyline { center: center, angle: angle, radius: radius, closed: closed }
}
