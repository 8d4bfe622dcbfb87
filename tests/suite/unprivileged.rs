//! Runs a program as a user whom permissions stop, which they never do for root.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// The user and group `nobody`.
const NOBODY: u32 = 65534;

/// A folder that anybody can write in, with a copy of a program that anybody can run.
pub struct User(TempDir);

impl User {
    pub fn with(program: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        set_mode(folder.path(), 0o777);
        // A file that this process had open for writing could be busy in another test's child.
        let copy = folder.path().join("program");
        assert!(Command::new("cp").arg(program).arg(&copy).status().unwrap().success());
        set_mode(&copy, 0o755);
        Self(folder)
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Runs the program in the folder: as `nobody` if the tests run as root, or else as their user.
    pub fn command(&self) -> Command {
        let mut command = Command::new(self.folder().join("program"));
        command.current_dir(self.folder()).env("HOME", self.folder()).env("TMPDIR", self.folder());
        if self.folder().metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

pub fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}
