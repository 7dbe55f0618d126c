//! The keys of `[[label]]`.

use serde::{Deserialize, Serialize};

use super::numbers::Coordinate;
use super::unless;
use super::values::{Css, Text, Vector};
use crate::Color;
use crate::limits::MAX_LABEL_TEXT;
use crate::look::{Align, SceneLabel};

#[derive(Deserialize, Serialize)]
pub struct LabelKeys {
    text: Text<MAX_LABEL_TEXT>,
    position: Vector<Coordinate>,
    color: Option<Css>,
    align: Option<Align>,
}

impl LabelKeys {
    pub fn of(label: &SceneLabel) -> Self {
        Self {
            text: Text(label.text.clone()),
            position: label.position.into(),
            color: label.color.map(Css::from),
            align: unless(Align::default(), label.align),
        }
    }

    pub fn label(self, background: Color) -> SceneLabel {
        SceneLabel {
            text: self.text.0,
            position: self.position.into(),
            color: self.color.map(|color| color.over(background)),
            align: self.align.unwrap_or_default(),
        }
    }
}
