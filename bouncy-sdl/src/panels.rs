//! Draws the lab's triangles with SDL.

use std::ops::Range;

use bouncy_app::{Color, Failure};
use bouncy_core::Vec2;
use bouncy_lab::Format;
use egui::epaint::{ClippedPrimitive, ImageData, Mesh, Primitive};
use egui::{Color32, TexturesDelta};
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::{FPoint, Rect};
use sdl2::render::{BlendMode, ScaleMode, Texture, TextureCreator, Vertex, WindowCanvas};
use sdl2::video::WindowContext;

pub struct SdlFormat;

impl Format for SdlFormat {
    type Vertex = Vertex;

    #[inline]
    fn vertex(at: Vec2, place: Vec2, color: Color, alpha: u8) -> Vertex {
        Vertex {
            position: FPoint::new(at.x, at.y),
            color: (color.r, color.g, color.b, alpha).into(),
            tex_coord: FPoint::new(place.x, place.y),
        }
    }
}

/// The panels' triangles, in pixels.
#[derive(Default)]
pub struct Meshes {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// For each draw call: its clip, its vertices and its indices.
    calls: Vec<(Rect, Range<usize>, Range<usize>)>,
}

impl Meshes {
    /// Replaces them with `primitives`, which are in points.
    pub fn build(&mut self, primitives: &[ClippedPrimitive], pixels_per_point: f32) {
        self.vertices.clear();
        self.indices.clear();
        self.calls.clear();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let [min, max] =
                [clip_rect.min, clip_rect.max].map(|it| (it * pixels_per_point).round());
            let clip = Rect::new(
                min.x as i32,
                min.y as i32,
                (max.x - min.x) as u32,
                (max.y - min.y) as u32,
            );
            let (vertices, indices) = (self.vertices.len(), self.indices.len());
            self.add(mesh, pixels_per_point);
            self.calls.push((clip, vertices..self.vertices.len(), indices..self.indices.len()));
        }
    }

    /// egui's colours are multiplied by their alpha, which not every renderer of SDL's can blend.
    fn add(&mut self, mesh: &Mesh, pixels_per_point: f32) {
        let first = self.vertices.len();
        self.vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
            position: FPoint::new(vertex.pos.x * pixels_per_point, vertex.pos.y * pixels_per_point),
            color: <(u8, u8, u8, u8)>::from(vertex.color.to_srgba_unmultiplied()).into(),
            tex_coord: FPoint::new(vertex.uv.x, vertex.uv.y),
        }));
        self.indices.extend(&mesh.indices);
        // A rim fades to clear black, and would be dark unless its clear side had its colour too.
        let vertices = &mut self.vertices[first..];
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| index as usize);
            for [clear, next] in [[a, b], [b, c], [c, a]] {
                let inked = vertices[next].color;
                if vertices[clear].color.a == 0 && inked.a > 0 {
                    vertices[clear].color = (inked.r, inked.g, inked.b, 0).into();
                }
            }
        }
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut WindowCanvas,
        letters: Option<&Texture>,
    ) -> Result<(), Failure> {
        for (clip, vertices, indices) in self.calls.iter().cloned() {
            canvas.set_clip_rect(clip);
            canvas.render_geometry(&self.vertices[vertices], letters, &self.indices[indices])?;
        }
        canvas.set_clip_rect(None);
        Ok(())
    }
}

pub(crate) fn texture(
    creator: &TextureCreator<WindowContext>,
    [width, height]: [usize; 2],
) -> Result<Texture<'_>, Failure> {
    let mut texture =
        creator.create_texture_static(PixelFormatEnum::RGBA32, width as u32, height as u32)?;
    texture.set_blend_mode(BlendMode::Blend);
    texture.set_scale_mode(ScaleMode::Linear);
    Ok(texture)
}

/// Brings egui's one texture, that of its white letters, up to date.
pub(crate) fn update_letters<'a>(
    letters: &mut Option<Texture<'a>>,
    creator: &'a TextureCreator<WindowContext>,
    changes: TexturesDelta,
) -> Result<(), Failure> {
    for (_, change) in changes.set {
        let (ImageData::Color(image), [x, y]) = (&change.image, change.pos.unwrap_or_default());
        if change.is_whole() {
            *letters = Some(texture(creator, image.size)?);
        }
        let white = |pixel: &Color32| [u8::MAX, u8::MAX, u8::MAX, pixel.a()];
        let rgba: Vec<_> = image.pixels.iter().map(white).collect();
        let area = Rect::new(x as i32, y as i32, image.width() as u32, image.height() as u32);
        if let Some(letters) = letters {
            letters.update(area, rgba.as_flattened(), 4 * image.width())?;
        }
    }
    Ok(())
}
