//! Where results go.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use bouncy_app::{AtomicFile, BadArguments, Failure, link_chain};
use same_file::Handle;

use crate::arguments::Arguments;
use crate::descriptor::Descriptor;
use crate::interrupt::Interrupt;

/// The outputs that were asked for. They are opened first, so that a bad path costs no run.
pub struct Outputs {
    pub csv: Option<Output>,
    pub impacts: Option<Output>,
    pub crossings: Option<Output>,
    pub contacts: Option<Output>,
    pub totals: Option<Output>,
    pub save: Option<Output>,
    pub png: Option<Output>,
    pub gif: Option<Output>,
    pub json: Option<Output>,
}

impl Outputs {
    pub fn open(
        arguments: &Arguments,
        input: Option<&Path>,
        interrupt: &Interrupt,
    ) -> Result<Self, Failure> {
        let asked = [
            ("--csv", arguments.csv.as_deref()),
            ("--impacts", arguments.impacts.as_deref()),
            ("--crossings", arguments.crossings.as_deref()),
            ("--contacts", arguments.contacts.as_deref()),
            ("--totals", arguments.totals.as_deref()),
            ("--save", arguments.save.as_deref()),
            ("--png", arguments.png.as_deref()),
            ("--gif", arguments.gif.as_deref()),
            ("--json", arguments.json.then_some(Path::new("-"))),
        ];
        let targets = asked.map(|(flag, path)| path.map(|path| Target::new(flag, path)));
        let given: Vec<&Target> = targets.iter().flatten().collect();
        for (index, target) in given.iter().enumerate() {
            target.check(input, &given[..index]).map_err(BadArguments)?;
        }
        if given.iter().any(|target| matches!(target.place, Place::File(_))) {
            interrupt.watch()?;
        }
        let open = |target: &Target| Output::open(target, given.len() == 1, interrupt);
        let [csv, impacts, crossings, contacts, totals, save, png, gif, json] =
            targets.each_ref().map(|target| target.as_ref().map(open).transpose());
        Ok(Self {
            csv: csv?,
            impacts: impacts?,
            crossings: crossings?,
            contacts: contacts?,
            totals: totals?,
            save: save?,
            png: png?,
            gif: gif?,
            json: json?,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Output> {
        self.tables().chain([&self.save, &self.png, &self.gif, &self.json].into_iter().flatten())
    }

    /// Those that get rows as the run goes on.
    pub fn tables(&self) -> impl Iterator<Item = &Output> {
        [&self.csv, &self.impacts, &self.crossings, &self.contacts, &self.totals]
            .into_iter()
            .flatten()
    }

    /// Gives the files their names, once all have been written in full.
    pub fn commit(self, interrupt: &Interrupt) -> io::Result<()> {
        let Self { csv, impacts, crossings, contacts, totals, save, png, gif, json } = self;
        let mut all = [csv, impacts, crossings, contacts, totals, save, png, gif, json];
        all.iter_mut().flatten().try_for_each(Output::flush)?;
        let _until_all_are_renamed = interrupt.hold_back();
        all.into_iter().flatten().try_for_each(Output::commit)
    }
}

struct Target<'a> {
    flag: &'static str,
    path: &'a Path,
    place: Place,
    descriptor: Option<Descriptor>,
}

#[derive(PartialEq)]
enum Place {
    Stdout,
    /// A device or a named pipe, which cannot be replaced and is written as it stands.
    Special,
    /// With links resolved, so that two names for one file are equal.
    File(PathBuf),
}

impl<'a> Target<'a> {
    fn new(flag: &'static str, path: &'a Path) -> Self {
        let resolved = || {
            let last = link_chain(path).ok()?.pop()?;
            Some(fs::canonicalize(last.parent()?).ok()?.join(last.file_name()?))
        };
        let is_stdout =
            || Handle::from_path(path).ok().is_some_and(|it| Handle::stdout().ok() == Some(it));
        let place = match fs::metadata(path) {
            _ if path == Path::new("-") => Place::Stdout,
            Ok(metadata) if !metadata.is_file() => Place::Special,
            Ok(_) if is_stdout() => Place::Stdout,
            _ => Place::File(fs::canonicalize(path).ok().or_else(resolved).unwrap_or(path.into())),
        };
        Self { flag, path, place, descriptor: Descriptor::named(path) }
    }

    fn check(&self, input: Option<&Path>, earlier: &[&Target]) -> Result<(), String> {
        let (flag, name) = (self.flag, self.name());
        let is_input = |input: &Path| {
            input.is_file() && same_file::is_same_file(input, self.path).unwrap_or(false)
        };
        if self.place != Place::Special {
            if input.is_some_and(is_input) {
                return Err(format!(
                    "{flag} would overwrite the scene file {name}; give another name"
                ));
            }
            if let Some(other) = earlier.iter().find(|other| other.place == self.place) {
                return Err(format!("{} and {flag} cannot both write to {name}", other.flag));
            }
        }
        if matches!(flag, "--png" | "--gif") && self.is_terminal() {
            return Err(format!(
                "{flag} would write a picture's bytes to the terminal; name a file"
            ));
        }
        Ok(())
    }

    fn name(&self) -> String {
        if self.path == Path::new("-") {
            "standard output".into()
        } else {
            self.path.display().to_string()
        }
    }

    fn is_terminal(&self) -> bool {
        match &self.descriptor {
            Some(descriptor) => descriptor.open().is_ok_and(|file| file.is_terminal()),
            None => self.place == Place::Stdout && io::stdout().is_terminal(),
        }
    }
}

/// A buffered output whose errors name it.
pub struct Output {
    name: String,
    sink: Sink,
    /// A closed pipe ends the run only if no other output is waiting for it.
    is_alone: bool,
    pub is_terminal: bool,
}

enum Sink {
    Atomic(BufWriter<AtomicFile>),
    Direct(BufWriter<Box<dyn Write>>),
    Closed,
}

impl Output {
    fn open(target: &Target, is_alone: bool, interrupt: &Interrupt) -> io::Result<Self> {
        const BUFFER: usize = 1 << 16;
        let direct = |to| Sink::Direct(BufWriter::with_capacity(BUFFER, to));
        let file = |file: File| direct(Box::new(file) as Box<dyn Write>);
        let sink = match (&target.place, &target.descriptor) {
            (Place::Stdout, _) => Ok(direct(Box::new(io::stdout()))),
            (_, Some(descriptor)) => descriptor.open().map(file),
            (Place::Special, None) => File::options().write(true).open(target.path).map(file),
            (Place::File(_), None) => interrupt
                .create(target.path)
                .map(|file| Sink::Atomic(BufWriter::with_capacity(BUFFER, file))),
        };
        let name = target.name();
        let sink = sink.map_err(|error| named(&name, &error))?;
        Ok(Self { name, sink, is_alone, is_terminal: target.is_terminal() })
    }

    fn commit(self) -> io::Result<()> {
        let Sink::Atomic(file) = self.sink else { return Ok(()) };
        let file = file.into_inner().map_err(io::Error::from);
        file.and_then(AtomicFile::commit).map_err(|error| named(&self.name, &error))
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let outcome = match &mut self.sink {
            Sink::Atomic(file) => action(file),
            Sink::Direct(stream) => action(stream),
            Sink::Closed => Ok(()),
        };
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && !self.is_alone => {
                self.sink = Sink::Closed;
                Ok(())
            }
            outcome => outcome.map_err(|error| named(&self.name, &error)),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|sink| sink.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|sink| sink.flush())
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
