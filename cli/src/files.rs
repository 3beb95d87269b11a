//! Reading and writing users' files.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::size;

/// A file's bytes, if there are at most `limit`. An endless one, such as a device, is cut short.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let describe = || format!("cannot read {}", path.display());
    let (file, mut bytes) = (File::open(path).with_context(describe)?, Vec::new());
    let mut fits = file
        .metadata()
        .is_ok_and(|metadata| metadata.len() <= limit || !metadata.is_file());
    if fits {
        fits = file
            .take(limit.saturating_add(1))
            .read_to_end(&mut bytes)
            .with_context(describe)? as u64
            <= limit;
    }
    ensure!(
        fits,
        "{} is larger than {}, the most that fits here",
        path.display(),
        size::show(limit)
    );
    Ok(bytes)
}

/// The text of a PTX file.
pub fn read_ptx(path: &Path) -> Result<String> {
    let bytes = read(path, aleator_ptx_syntax::MAX_BYTES as u64)?;
    Ok(aleator_ptx_syntax::decode(&bytes)
        .with_context(|| path.display().to_string())?
        .into_owned())
}

/// Where a write to `path` lands: through a symbolic link, as in a shell.
fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// A file that appears whole or not at all. Making it early shows that it can be written before
/// any long work is done.
pub struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    /// Renamed to the path when complete.
    Staged(NamedTempFile),
    /// A pipe or device, which must not be replaced.
    Direct(File),
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        let describe = || format!("cannot write {}", path.display());
        ensure!(
            path != Path::new("-"),
            "`-` is not a file; name one, or /dev/stdout"
        );
        let existing = fs::metadata(path).ok();
        if existing
            .as_ref()
            .is_some_and(|metadata| !metadata.is_file())
        {
            let file = File::options()
                .write(true)
                .open(path)
                .with_context(describe)?;
            return Ok(Self {
                path: path.into(),
                sink: Sink::Direct(file),
            });
        }
        let real = resolve(path).with_context(describe)?;
        let Some(folder) = real.parent().filter(|folder| folder.is_dir()) else {
            bail!(
                "{}: its folder does not exist; create that first",
                describe()
            );
        };
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        if let Some(existing) = existing {
            builder.permissions(existing.permissions());
        }
        let staged = builder.tempfile_in(folder).with_context(describe)?;
        Ok(Self {
            path: real,
            sink: Sink::Staged(staged),
        })
    }

    /// Whether finishing this would replace the file at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        matches!(self.sink, Sink::Staged(_)) && resolve(path).is_ok_and(|path| path == self.path)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.sink {
            Sink::Staged(file) => file.write_all(bytes),
            Sink::Direct(file) => file.write_all(bytes),
        }
        .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn finish(self) -> Result<()> {
        if let Sink::Staged(file) = self.sink {
            file.persist(&self.path)
                .with_context(|| format!("cannot write {}", self.path.display()))?;
        }
        Ok(())
    }
}
