//! Listing and printing the built-in scenes.

use std::io::{self, Write};
use std::path::Path;

use crate::source::not_found;
use crate::{BUILT_IN, BuiltIn, Failure, Scene};

/// The flags that describe the built-in scenes instead of running one.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Catalog {
    /// List the built-in scenes
    #[arg(long, exclusive = true)]
    list: bool,
    /// Print a built-in scene, to start a file from
    #[arg(long, value_name = "NAME", exclusive = true)]
    print_scene: Option<String>,
}

impl Catalog {
    /// Prints what was asked for, if anything was.
    pub fn answer(&self) -> Option<Result<(), Failure>> {
        match &self.print_scene {
            Some(name) => Some(print_scene(name)),
            None => self.list.then(list),
        }
    }
}

fn print_scene(name: &str) -> Result<(), Failure> {
    let unknown = || not_found(Path::new(name), "no such built-in scene");
    Ok(io::stdout().write_all(BuiltIn::named(name).ok_or_else(unknown)?.text.as_bytes())?)
}

fn list() -> Result<(), Failure> {
    for BuiltIn { name, text } in &BUILT_IN {
        writeln!(io::stdout(), "{name:<14}{}", Scene::parse(text)?.look.about)?;
    }
    Ok(())
}
