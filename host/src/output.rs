//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Linux follows no more symbolic links than this.
const MOST_LINKS: usize = 40;

/// Finishing gives the file a name that is eight bytes longer for a moment, and a name may have 255.
const LONGEST_NAME: usize = 247;

/// Whether `path`, whose folder is canonical, names an open descriptor of some process.
fn is_descriptor(path: &Path) -> bool {
    path.parent().is_some_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

/// Where a write to `path` lands: through symbolic links, as in a shell, but not through a descriptor.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let is_folder = path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            let message = "it is a folder; name a file";
            return Err(io::Error::new(io::ErrorKind::IsADirectory, message));
        };
        if !folder.is_dir() {
            let message = "its folder does not exist; create that first";
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }
        let folder = fs::canonicalize(folder)?;
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = folder.join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other(
        "its symbolic links form a loop; name a file",
    ))
}

/// Our own descriptor is duplicated, so that it keeps its position and its mode. Opening its name would not.
fn open_descriptor(path: &Path) -> io::Result<(File, Option<i32>)> {
    let not_open =
        |_| io::Error::other("that descriptor is not open for writing; redirect it with `>`");
    fs::symlink_metadata(path).map_err(not_open)?;
    #[cfg(unix)]
    if let Some(number) = (path.file_name()).and_then(|name| name.to_str()?.parse().ok())
        && (path.starts_with("/dev") || path.starts_with(fs::canonicalize("/proc/self")?))
    {
        // SAFETY: it was just seen to be open, and is only duplicated.
        let descriptor = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
        let mut file = File::from(descriptor.try_clone_to_owned()?);
        return file
            .write(&[])
            .map(|_| (file, Some(number)))
            .map_err(not_open);
    }
    Ok((File::options().append(true).open(path)?, None))
}

/// A file that appears whole or not at all, as a snapshot does. It takes its place when it is
/// [finished](Self::finish). Until then it has no name on Linux, so even a kill leaves nothing behind.
/// A pipe, a device or an open descriptor, such as `/dev/stdout`, is written directly.
#[derive(Debug)]
pub struct Output(Sink);

#[derive(Debug)]
enum Sink {
    Staged(AtomicWriteFile, PathBuf),
    /// With the number of our descriptor that was named, if one was.
    Direct(File, Option<i32>),
}

impl Output {
    /// Shows that `path` can be written, and leaves it as it is.
    pub fn create(path: &Path) -> io::Result<Self> {
        let real = resolve(path)?;
        if is_descriptor(&real) {
            return open_descriptor(&real).map(|(file, number)| Self(Sink::Direct(file, number)));
        }
        if let Ok(existing) = fs::metadata(&real) {
            // This also refuses a read-only file, which a rename would replace.
            let file = File::options().write(true).open(&real)?;
            if !existing.is_file() {
                return Ok(Self(Sink::Direct(file, None)));
            }
        }
        if real.file_name().is_some_and(|it| it.len() > LONGEST_NAME) {
            return Err(io::Error::other("its name has over 247 bytes; shorten it"));
        }
        Ok(Self(Sink::Staged(AtomicWriteFile::open(&real)?, real)))
    }

    /// The number of this process's descriptor that its path named, such as 1 for `/dev/stdout`.
    pub fn descriptor(&self) -> Option<i32> {
        match self.0 {
            Sink::Direct(_, number) => number,
            Sink::Staged(..) => None,
        }
    }

    /// Whether finishing this would replace the file at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        // An input may come through a descriptor, as with `/dev/stdin`.
        let real = fs::canonicalize(path).or_else(|_| resolve(path));
        matches!(&self.0, Sink::Staged(_, ours) if real.is_ok_and(|real| real == *ours))
    }

    /// Puts the file in its place, once its bytes are on the disk.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Sink::Staged(file, _) => file.commit(),
            Sink::Direct(..) => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Sink::Staged(file, _) => file.write(bytes),
            Sink::Direct(file, _) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
