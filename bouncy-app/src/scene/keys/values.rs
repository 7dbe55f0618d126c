//! The values that keys of several tables take: vectors, ranges, text, colours and layers.

use std::marker::PhantomData;

use bouncy_core::{Layers, Vec2, vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers::{Layer, Number};
use super::unless;
use crate::limits::too_many;
use crate::message::nearest;
use crate::scene::fault::{expected, invalid};
use crate::scene::forms::{OrList, OrTable, Several};
use crate::scene::recipe::Spread;
use crate::{Color, printable};

/// In bytes. The longest real colours are a tenth of this, and nested ones are parsed by recursion.
const LONGEST_COLOR: usize = 500;

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(expecting = "two numbers, [x, y]")]
pub struct Vector<N>(pub N, pub N);

impl<N: Number> From<Vec2> for Vector<N> {
    fn from(vector: Vec2) -> Self {
        Self(vector.x.into(), vector.y.into())
    }
}

impl<N: Number> From<Vector<N>> for Vec2 {
    fn from(Vector(x, y): Vector<N>) -> Self {
        vec2(x.into(), y.into())
    }
}

#[derive(Deserialize, Serialize)]
#[serde(expecting = "a range of two numbers")]
struct Ends<N>(N, N);

impl<N: Number> Ends<N> {
    fn spread(self) -> Spread {
        Spread::between(self.0.into(), self.1.into())
    }
}

/// A number, or two in either order.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "OrList<N, Ends<N>>", bound = "N: Number")]
pub struct Range<N>(pub Spread, PhantomData<N>);

impl<N> From<Spread> for Range<N> {
    fn from(spread: Spread) -> Self {
        Self(spread, PhantomData)
    }
}

impl<N: Number> From<OrList<N, Ends<N>>> for Range<N> {
    fn from(given: OrList<N, Ends<N>>) -> Self {
        match given {
            OrList::Other(number) => Spread::exactly(number.into()).into(),
            OrList::List(ends) => {
                let ends = ends.spread();
                Spread::between(ends.least(), ends.most()).into()
            }
        }
    }
}

impl<N> Serialize for Range<N> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.ends {
            [first, second] if first == second => first.serialize(out),
            ends => ends.serialize(out),
        }
    }
}

#[derive(Deserialize, Serialize)]
struct ByRadius<N> {
    by_radius: Ends<N>,
}

/// A number. Where it `VARIES`, also a [`Range`], or one that follows the radius.
#[derive(Clone, Copy)]
pub struct Amount<N, const VARIES: bool>(pub Spread, PhantomData<N>);

impl<N, const VARIES: bool> From<Spread> for Amount<N, VARIES> {
    fn from(spread: Spread) -> Self {
        Self(spread, PhantomData)
    }
}

impl<'de, N: Number, const VARIES: bool> Deserialize<'de> for Amount<N, VARIES> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        if !VARIES {
            return Ok(Spread::exactly(N::deserialize(value)?.into()).into());
        }
        Ok(match OrTable::<Range<N>, ByRadius<N>>::deserialize(value)? {
            OrTable::Other(range) => range.0.into(),
            OrTable::Table(table) => Spread { by_radius: true, ..table.by_radius.spread() }.into(),
        })
    }
}

impl<N, const VARIES: bool> Serialize for Amount<N, VARIES> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Spread { ends: [first, second], by_radius } = self.0;
        match by_radius {
            true => ByRadius { by_radius: Ends(first, second) }.serialize(out),
            false => Range::<N>::from(self.0).serialize(out),
        }
    }
}

/// Text that is safe to show, of at most so many characters.
#[derive(Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct Text<const MOST: usize>(pub String);

impl<const MOST: usize> TryFrom<String> for Text<MOST> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.chars().nth(MOST).is_some() {
            return Err(too_many(MOST, "characters"));
        }
        Ok(Self(printable(&text).trim().to_owned()))
    }
}

/// A CSS colour, which may be translucent.
#[derive(Clone, Copy)]
pub struct Css {
    color: Color,
    opacity: f32,
}

impl Css {
    pub fn over(self, behind: Color) -> Color {
        behind.mix(self.color, self.opacity)
    }
}

impl From<Color> for Css {
    fn from(color: Color) -> Self {
        Self { color, opacity: 1.0 }
    }
}

impl<'de> Deserialize<'de> for Css {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let text = String::deserialize(value);
        let text = text.map_err(|_| expected::<D::Error>("a CSS colour in quotes"))?;
        let parsed = (text.len() < LONGEST_COLOR).then(|| csscolorparser::parse(&text).ok());
        let Some([r, g, b, alpha]) = parsed.flatten().map(|color| color.to_rgba8()) else {
            let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
            let advice = match nearest(&text, names) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "write a name or \"#rrggbb\"".to_owned(),
            };
            return Err(invalid("not a CSS colour", &advice));
        };
        Ok(Self { color: Color::rgb(r, g, b), opacity: f32::from(alpha) / 255.0 })
    }
}

impl Serialize for Css {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.color)
    }
}

/// The keys of anything that collides.
#[derive(Default, Deserialize, Serialize)]
pub struct LayerKeys {
    layers: Option<Several<Layer>>,
    meets: Option<Several<Layer>>,
}

impl From<u32> for Several<Layer> {
    fn from(bits: u32) -> Self {
        let set = (0..u32::BITS).filter(|bit| bits >> bit & 1 == 1);
        Self(set.map(|bit| Layer(u64::from(bit) + 1)).collect())
    }
}

impl From<Layers> for LayerKeys {
    fn from(Layers { member, mask, .. }: Layers) -> Self {
        Self { layers: unless(u32::MAX, member), meets: unless(member, mask) }
    }
}

impl From<LayerKeys> for Layers {
    fn from(keys: LayerKeys) -> Self {
        let bits = |set: Several<Layer>| set.0.iter().fold(0, |bits, it| bits | 1 << (it.0 - 1));
        let member = keys.layers.map_or(u32::MAX, bits);
        Self::new(member, keys.meets.map_or(member, bits))
    }
}
