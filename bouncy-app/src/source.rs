//! Where scenes come from: the built-in ones, files, and text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::limits::MAX_FILE_BYTES;
use crate::message::nearest;
use crate::{Scene, SceneError, Simulation, printable};

/// A scene file that is part of the program.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($($name:literal)*) => {
        [$(BuiltIn { name: $name, text: include_str!(concat!("../scenes/", $name, ".toml")) }),*]
    };
}

/// The built-in scenes, with the default first.
pub static BUILT_IN: [BuiltIn; 22] = built_in! {
    "ball-pit" "gas" "collision" "cradle" "galton" "billiards" "pi" "cannon" "hourglass" "brownian"
    "avalanche" "drum" "pinball" "brazil-nut" "pendulums" "orbits" "bridge"
    "sticky-floor" "elastic-box" "wrap-around" "confetti" "reflection"
};

impl BuiltIn {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
    }
}

/// A scene that is in no file, as on a web page.
#[derive(Debug, PartialEq, Eq)]
pub struct Draft {
    /// Tells it from others of its name, and stays the same as its text is edited.
    pub key: String,
    pub name: String,
    pub text: String,
}

/// A scene that can be loaded, and loaded again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
    Draft(Rc<Draft>),
}

impl Default for Source {
    fn default() -> Self {
        Self::BuiltIn(&BUILT_IN[0])
    }
}

impl Source {
    /// The built-in scene of that name, or else the file.
    pub fn find(name_or_path: &Path) -> Result<Self, SceneError> {
        match name_or_path.to_str().and_then(BuiltIn::named) {
            Some(built_in) => Ok(Self::BuiltIn(built_in)),
            None if matches!(name_or_path.try_exists(), Ok(false)) => {
                Err(not_found(name_or_path, "no such file or built-in scene"))
            }
            None => Ok(Self::File(name_or_path.to_owned())),
        }
    }

    /// Its own name, or the file's stem.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(built_in) => built_in.name.to_owned(),
            Self::Draft(draft) => printable(&draft.name),
            Self::File(path) => printable(&path.file_stem().unwrap_or_default().to_string_lossy()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) | Self::Draft(_) => None,
            Self::File(path) => Some(path),
        }
    }

    /// Unless it would have to be read from a file.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::BuiltIn(built_in) => Some(built_in.text),
            Self::Draft(draft) => Some(&draft.text),
            Self::File(_) => None,
        }
    }

    /// Reads the scene and places its balls.
    pub fn start(&self) -> Result<Simulation, SceneError> {
        let (scene, file) = match self {
            Self::BuiltIn(built_in) => (Scene::parse(built_in.text), Path::new(built_in.name)),
            // This keeps the tables of every text encoding out of the page's download.
            Self::File(_) if cfg!(target_family = "wasm") => {
                return Err(SceneError::new("a page has no files"));
            }
            Self::File(path) => (read(path).and_then(|bytes| Scene::decode(&bytes)), &**path),
            Self::Draft(draft) => return Simulation::new(&Scene::parse(&draft.text)?),
        };
        scene.and_then(|scene| Simulation::new(&scene)).map_err(|error| error.in_file(file))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, SceneError> {
    let within_limit = || -> io::Result<Option<Vec<u8>>> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_FILE_BYTES {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize)?;
        // A pipe has no length to go by.
        let mut file = file.take(MAX_FILE_BYTES);
        file.read_to_end(&mut bytes)?;
        Ok((file.into_inner().read(&mut [0])? == 0).then_some(bytes))
    };
    within_limit().map_err(SceneError::new)?.ok_or_else(|| {
        SceneError::new(format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20))
    })
}

pub(crate) fn not_found(name: &Path, cause: &str) -> SceneError {
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let with_extension = name.with_extension("toml");
    let meant = match with_extension.is_file() {
        true => with_extension.to_str(),
        false => nearest(&stem, BUILT_IN.iter().map(|scene| scene.name)),
    };
    let advice = meant.map_or("--list names the built-in scenes".to_owned(), |meant| {
        format!("did you mean `{meant}`?")
    });
    SceneError::new(format!("{cause}; {advice}")).in_file(name)
}
