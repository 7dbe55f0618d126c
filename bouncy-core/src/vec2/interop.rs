//! Other libraries' vectors, by way of `mint`.

use super::{Vec2, vec2};
use mint::{IntoMint, Point2, Vector2};

impl Vec2 {
    /// Any vector that `mint` knows, such as glam's `Vec2` or nalgebra's `Vector2<f32>`. It needs the
    /// `mint` feature, here and in that library.
    ///
    /// ```
    /// # use bouncy_core::{Ball, Vec2};
    /// let theirs = mint::Vector2 { x: 1.0, y: 2.0 };
    /// let ball = Ball::new(Vec2::from_mint(theirs), 0.5);
    /// assert_eq!(theirs, ball.position.to_mint());
    /// ```
    #[inline]
    #[must_use]
    pub fn from_mint(vector: impl Into<Vector2<f32>>) -> Self {
        vector.into().into()
    }

    /// The reverse of [`from_mint`](Self::from_mint).
    #[inline]
    #[must_use]
    pub fn to_mint<T: From<Vector2<f32>>>(self) -> T {
        Vector2::from(self).into()
    }
}

macro_rules! conversions {
    ($($type:ident)*) => {$(
        impl From<$type<f32>> for Vec2 {
            #[inline]
            fn from($type { x, y }: $type<f32>) -> Self {
                vec2(x, y)
            }
        }

        impl From<Vec2> for $type<f32> {
            #[inline]
            fn from(Vec2 { x, y }: Vec2) -> Self {
                Self { x, y }
            }
        }
    )*};
}

conversions!(Vector2 Point2);

impl IntoMint for Vec2 {
    type MintType = Vector2<f32>;
}
