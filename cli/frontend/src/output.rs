//! Writing users' files.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A file that appears whole or not at all. Making it early shows that it can be written before
/// any long work is done.
pub struct Output {
    path: PathBuf,
    file: aleator_host::Output,
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Checks that a descriptor is the user's, and keeps reports out of it.
#[cfg(unix)]
fn claim(descriptor: i32) -> Result<()> {
    use std::os::unix::fs::MetadataExt;

    // SAFETY: it only reads the flags. One that came through `exec` cannot have this one, and all of our own do.
    let is_ours = unsafe { libc::fcntl(descriptor, libc::F_GETFD) } & libc::FD_CLOEXEC != 0;
    ensure!(
        !is_ours,
        "that descriptor is not open for writing; redirect it with `>`"
    );
    let identity =
        |number| std::fs::metadata(format!("/dev/fd/{number}")).map(|it| (it.dev(), it.ino()));
    if identity(descriptor).ok() == identity(1).ok() {
        crate::console::leave_standard_output();
    }
    Ok(())
}

impl Output {
    /// Starts the file. Nothing at `path` changes yet.
    pub fn create(path: &Path) -> Result<Self> {
        ensure!(
            path != Path::new("-"),
            "`-` is not a file; name one, or /dev/stdout"
        );
        let file = aleator_host::Output::create(path).with_context(|| cannot_write(path))?;
        #[cfg(unix)]
        if let Some(number) = file.descriptor() {
            claim(number).with_context(|| cannot_write(path))?;
        }
        let path = path.into();
        Ok(Self { file, path })
    }

    /// Whether finishing this would replace the file at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        self.file.replaces(path)
    }

    /// Adds to the file.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.stream(|file| Ok(file.write_all(bytes)?))
    }

    /// Has `write` add to the file.
    pub fn stream(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write(&mut self.file).with_context(|| cannot_write(&self.path))
    }

    /// Adds the last of its contents, and finishes it.
    pub fn save(mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)?;
        self.finish()
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<()> {
        self.file.finish().with_context(|| cannot_write(&self.path))
    }
}
