//! Opening, saving and watching files, without ever losing an edit unasked.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{App, Destination, Dialog, File, Workbench};
use crate::edit::{Document, Overwrite, Reload, SaveError};
use crate::lesson::{Lesson, View, course, standalone};
use crate::source::{FileId, Origin, Sources, scene_names};

/// A file that is being given a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Saving {
    pub file: FileId,
    /// Why it needs one, unless the user asked.
    pub reason: Option<String>,
    /// Where the user was going.
    pub then: Option<Destination>,
}

/// What tells that a file has changed.
pub(super) type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Destination {
    /// The file at `path` or, if there is none, the built-in scene or lesson of that name.
    pub(super) fn named(path: PathBuf) -> Self {
        let is_it = |name: &str| !path.exists() && path == Path::new(name);
        let lesson = course().iter().position(|lesson| is_it(&lesson.name));
        let built_in = lesson.map(|lesson| Self::Course { lesson, step: None });
        built_in.or(scene_names().find(|name| is_it(name)).map(Self::Scene)).unwrap_or(Self::Path(path))
    }
}

impl App {
    /// Leaves for `destination`, after asking about edits that would be lost.
    pub(super) fn go(&mut self, destination: Destination) {
        self.keep_progress();
        let at_risk =
            self.study.is_none() || (destination == Destination::Quit && self.store_failure.is_some());
        if at_risk && self.bench.document().unsaved().next().is_some() {
            self.dialog = Some(Dialog::Unsaved(destination));
        } else {
            self.arrive(destination);
        }
    }

    fn arrive(&mut self, destination: Destination) {
        self.dialog = None;
        if let Err(error) = self.open(destination) {
            self.warn(error.to_string());
        }
    }

    pub(super) fn open(&mut self, destination: Destination) -> anyhow::Result<()> {
        match destination {
            Destination::Quit => self.has_quit = true,
            Destination::Step(index) => {
                if let Some(lesson) = self.study.as_ref().map(|study| study.lesson.clone()) {
                    self.open_step(lesson, index);
                }
            }
            Destination::Course { lesson, step } => {
                if let Some(lesson) = course().get(lesson) {
                    self.open_lesson(lesson.clone(), step);
                }
            }
            Destination::Scene(name) => {
                if let Some(it) = Sources::from_scene(name) {
                    self.open_program(it);
                }
            }
            Destination::Path(path) if Lesson::is_named_by(&path) => {
                self.open_lesson(Lesson::open(&path)?, None)
            }
            Destination::Path(path) => {
                let unreadable = |error| anyhow::anyhow!("cannot read {}: {error}", path.display());
                self.open_program(Sources::open(&path).map_err(unreadable)?);
                self.left_file = Some(path);
            }
        }
        Ok(())
    }

    pub(super) fn open_lesson(&mut self, lesson: Lesson, step: Option<usize>) {
        let step = step.unwrap_or_else(|| self.progress.bookmark(&lesson));
        self.open_step(lesson, step);
    }

    fn open_program(&mut self, sources: Sources) {
        (self.study, self.workspace.view) = (None, View::Camera);
        self.set_bench(Workbench::new(Document::new(sources)));
    }

    pub(super) fn file(&mut self, action: File) {
        match (action, self.dialog.take()) {
            (File::Choose, _) => self.dialog = Some(Dialog::Open),
            (File::Save, Some(Dialog::Unsaved(then))) => self.save(Some(then)),
            (File::Save, _) if self.study.is_some() => {
                self.notify("Your edits are kept as you go. Ctrl+Shift+S saves the step as a C program.")
            }
            (File::Save, _) => self.save(None),
            (File::SaveAs, _) => {
                let saving = Saving { file: self.bench.caret().file, reason: None, then: None };
                self.dialog = Some(Dialog::SaveAs(saving));
            }
            (File::Name(path), Some(Dialog::SaveAs(saving))) => self.save_as(saving, path, Overwrite::Never),
            (File::Agree, Some(Dialog::Overwrite(saving, path))) => {
                self.save_as(saving, path, Overwrite::Agreed)
            }
            (File::Agree, Some(Dialog::Unsaved(then))) => self.arrive(then),
            (File::Agree, Some(Dialog::Conflict(file))) => {
                if let Err(error) = self.bench.change(|document| document.revert(file)) {
                    self.warn(error.to_string());
                }
            }
            (File::Name(_) | File::Agree, dialog) => self.dialog = dialog,
        }
    }

    /// Saves every edited file, and asks for a name for the first that needs one.
    fn save(&mut self, then: Option<Destination>) {
        let unsaved: Vec<FileId> = self.bench.document().unsaved().collect();
        for &file in &unsaved {
            if let Err(error) = self.bench.change(|document| document.save(file)) {
                self.dialog = Some(Dialog::SaveAs(Saving { file, reason: Some(error.to_string()), then }));
                return;
            }
        }
        self.notify("Everything is saved.");
        if let Some(then) = then {
            self.arrive(then);
        }
    }

    fn save_as(&mut self, saving: Saving, path: PathBuf, overwrite: Overwrite) {
        // A lesson's step is saved as a program that stands alone, and stays a step.
        let mut copy = self.study.as_ref().map(|_| {
            Document::new(Sources::from_text("step.c", &standalone(self.bench.document().sources())))
        });
        let saved = match &mut copy {
            Some(copy) => copy.save_as(FileId::default(), &path, overwrite),
            None => self.bench.change(|document| document.save_as(saving.file, &path, overwrite)),
        };
        match saved {
            Ok(()) if let Some(then) = saving.then.clone().filter(|_| copy.is_some()) => self.arrive(then),
            Ok(()) if copy.is_none() && saving.reason.is_some() => self.save(saving.then),
            Ok(()) => self.notify(format!("Saved as {}.", path.display())),
            Err(SaveError::Exists) => self.dialog = Some(Dialog::Overwrite(saving, path)),
            Err(error) => {
                self.dialog = Some(Dialog::SaveAs(Saving { reason: Some(error.to_string()), ..saving }))
            }
        }
    }

    /// The folder of what is open, where a file chooser starts.
    pub fn folder(&self) -> Option<PathBuf> {
        let lesson = self.study.as_ref().and_then(|study| study.lesson.path.clone());
        let path = lesson.or_else(|| Some(self.files_on_disk().into_iter().next()?.1))?;
        Some(path.canonicalize().ok()?.parent()?.to_owned())
    }

    fn files_on_disk(&self) -> Vec<(FileId, PathBuf)> {
        let files = self.bench.document().sources().files();
        let on_disk = files.filter_map(|(id, file)| match &file.origin {
            Origin::Disk(disk) => Some((id, disk.path.clone())),
            Origin::BuiltIn | Origin::Memory => None,
        });
        on_disk.collect()
    }

    /// Takes in the files that another program has changed.
    pub(super) fn watch_files(&mut self) {
        if let Some(path) = self.study.as_ref().and_then(|study| study.lesson.path.clone())
            && self.has_changed(&path)
        {
            // A complaint about the markup lasts until the next version.
            self.notice.take_if(|notice| self.markup_error.take().is_some_and(|error| error == notice.text));
            match Lesson::open(&path) {
                Ok(lesson) => self.reload_lesson(lesson),
                Err(error) => {
                    self.markup_error = Some(error.to_string());
                    self.warn(error.to_string());
                }
            }
            self.changed = true;
        }
        for (file, path) in self.files_on_disk() {
            if self.dialog.is_none() && self.has_changed(&path) {
                match self.bench.change(|document| document.reload(file)) {
                    Ok(Reload::Unchanged) => {}
                    Ok(Reload::Merged) => self.notify("Reloaded what changed on disk."),
                    Ok(Reload::Conflict) => {
                        (self.dialog, self.changed) = (Some(Dialog::Conflict(file)), true)
                    }
                    Err(error) => self.warn(format!("cannot read {}: {error}", path.display())),
                }
            }
        }
    }

    /// A file that is missing has not changed yet: some editors delete before they write.
    fn has_changed(&mut self, path: &Path) -> bool {
        let now = stamp(path);
        now.is_some() && self.stamps.insert(path.to_owned(), now) != Some(now)
    }
}
