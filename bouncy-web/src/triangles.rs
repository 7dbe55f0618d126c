//! The lab's triangles and textures, as bytes for WebGL.

use bouncy_app::Color;
use bouncy_core::Vec2;
use bouncy_lab::{Atlas, Batch, Format};
use bytemuck::cast_slice;
use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{Color32, TexturesDelta};
use serde::Serialize;
use serde_bytes::ByteBuf;

/// Four floats, for a place in pixels and one in the texture, and a premultiplied colour.
type Vertex = [u32; 5];

fn vertex(floats: [f32; 4], color: Color32) -> Vertex {
    let [x, y, u, v] = floats.map(f32::to_bits);
    [x, y, u, v, u32::from_le_bytes(color.to_array())]
}

pub struct WebFormat;

impl Format for WebFormat {
    type Vertex = Vertex;

    #[inline]
    fn vertex(at: Vec2, place: Vec2, Color { r, g, b }: Color, alpha: u8) -> Vertex {
        vertex(
            [at.x, at.y, place.x, place.y],
            Color32::from_rgba_unmultiplied_const(r, g, b, alpha),
        )
    }
}

#[derive(Serialize)]
pub struct Mesh {
    /// Left, top, right and bottom, in pixels.
    clip: Option<[f32; 4]>,
    vertices: ByteBuf,
    indices: ByteBuf,
}

impl Mesh {
    fn new(clip: Option<[f32; 4]>, vertices: &[Vertex], indices: &[u32]) -> Self {
        let [vertices, indices] =
            [vertices.as_flattened(), indices].map(|it| ByteBuf::from(cast_slice(it)));
        Self { clip, vertices, indices }
    }

    pub fn of_scene(batch: &Batch<WebFormat>) -> Vec<Self> {
        vec![Self::new(None, &batch.vertices, &batch.indices)]
    }

    pub fn of_panels(primitives: &[ClippedPrimitive], scale: f32) -> Vec<Self> {
        let convert = |ClippedPrimitive { clip_rect: clip, primitive }: &ClippedPrimitive| {
            let Primitive::Mesh(mesh) = primitive else { return None };
            let clip =
                [clip.min.x, clip.min.y, clip.max.x, clip.max.y].map(|it| (it * scale).round());
            let corners = mesh
                .vertices
                .iter()
                .map(|it| vertex([it.pos.x * scale, it.pos.y * scale, it.uv.x, it.uv.y], it.color));
            Some(Self::new(Some(clip), &corners.collect::<Vec<_>>(), &mesh.indices))
        };
        primitives.iter().filter_map(convert).collect()
    }
}

/// New texels for the scene's texture or the panels'. Both are white, so a texel is only an alpha.
#[derive(Serialize)]
pub struct Patch {
    texture: &'static str,
    /// Its corner, unless it replaces the whole.
    at: Option<[usize; 2]>,
    size: [usize; 2],
    alpha: ByteBuf,
}

impl Patch {
    pub fn all(atlas: &mut Atlas, panels: TexturesDelta) -> Vec<Self> {
        let scene = atlas.take_changes().map(|rgba| {
            let alpha =
                rgba.as_chunks::<4>().0.iter().map(|[.., alpha]| *alpha).collect::<Vec<_>>().into();
            Self { texture: "scene", at: None, size: [Atlas::SIDE; 2], alpha }
        });
        let panels = panels.set.into_iter().map(|(_, change)| {
            let ImageData::Color(image) = &change.image;
            let alpha = image.pixels.iter().map(Color32::a).collect::<Vec<_>>().into();
            Self { texture: "panels", at: change.pos, size: image.size, alpha }
        });
        scene.into_iter().chain(panels).collect()
    }
}
