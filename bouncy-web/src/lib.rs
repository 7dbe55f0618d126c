//! The lab as a WebAssembly module. It runs in a worker, and takes turns with the page in `page/`:
//! [`Message`]s in, and a [`Frame`](frame::Frame) out. Not a stable API.

mod browser;
mod document;
mod frame;
mod keyboard;
mod link;
mod message;
mod pace;
mod scale;
mod triangles;
mod viewer;

use bouncy_app::{Scene, Simulation};
use message::Message;
use viewer::Viewer;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// What the worker holds.
#[wasm_bindgen]
pub struct Engine(Viewer<'static>);

#[wasm_bindgen]
impl Engine {
    /// An embedded one has no panels, and starts paused.
    #[wasm_bindgen(constructor)]
    pub fn new(is_embedded: bool) -> Result<Self, JsError> {
        let playground = bouncy_app::play::Playground::on_page(Default::default())?;
        Ok(Self(Viewer::new(Box::leak(Box::new(playground)), is_embedded)))
    }

    /// Acts on what has happened since the last turn, and lets time pass.
    pub fn turn(&mut self, messages: JsValue) -> Result<JsValue, JsError> {
        let messages: Vec<Message> = serde_wasm_bindgen::from_value(messages)?;
        Ok(serde_wasm_bindgen::to_value(&self.0.turn(messages))?)
    }
}

/// For the benchmark: a step's mean time in milliseconds, and the hash after the last.
#[wasm_bindgen(js_name = timeSteps)]
pub fn time_steps(scene: &str, steps: u32) -> Result<JsValue, JsError> {
    let mut simulation = Simulation::new(&Scene::parse(scene)?)?;
    let started = Instant::now();
    (0..steps).for_each(|_| _ = simulation.step());
    let mean = 1e3 * started.elapsed().as_secs_f64() / f64::from(steps);
    Ok(serde_wasm_bindgen::to_value(&(mean, frame::hash(&simulation)))?)
}
