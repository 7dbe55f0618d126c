//! A [`Surface`], packed as a world keeps it.

use crate::Surface;

/// A surface's own coefficient, which is never negative, or nothing. The sign bit tells which.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Override(u32);

impl Override {
    const IS_SET: u32 = 1 << 31;

    const fn of(value: Option<f32>) -> Self {
        match value {
            Some(value) => Self(value.to_bits() | Self::IS_SET),
            None => Self(0),
        }
    }

    #[inline(always)]
    fn get(self) -> Option<f32> {
        (self.0 != 0).then_some(f32::from_bits(self.0 ^ Self::IS_SET))
    }

    /// The surface's coefficient, or else the ball's.
    #[inline(always)]
    pub fn or(self, own: f32) -> f32 {
        self.get().unwrap_or(own)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Material {
    pub restitution: Override,
    pub friction: Override,
    pub rest_speed: f32,
    pub roll_damping: f32,
    pub jitter: f32,
    pub kick: f32,
    pub belt: f32,
}

impl Material {
    pub const PLAIN: Self = Self::of(&Surface::new());

    #[inline(always)]
    pub const fn of(surface: &Surface) -> Self {
        let Surface { restitution, friction, rest_speed, roll_damping, jitter, kick, belt } =
            *surface;
        let (restitution, friction) = (Override::of(restitution), Override::of(friction));
        Self { restitution, friction, rest_speed, roll_damping, jitter, kick, belt }
    }

    #[inline]
    pub fn surface(&self) -> Surface {
        let Self { restitution, friction, rest_speed, roll_damping, jitter, kick, belt } = *self;
        let (restitution, friction) = (restitution.get(), friction.get());
        Surface { restitution, friction, rest_speed, roll_damping, jitter, kick, belt }
    }
}
