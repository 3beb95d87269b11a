//! A kernel crate, its options, and the steps from its source to its PTX.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, path};

use aleator_ptx_syntax::{FunctionKind, parse};

use crate::inputs::{self, Inputs};
use crate::{Error, builtins, cargo, lines, script, tidy, toolchain};

/// The oldest architecture with independent thread scheduling and scoped atomics.
const OLDEST: u32 = 70;

/// A `no_std` library crate to compile for the GPU, with options.
///
/// ```no_run
/// aleator_build::KernelCrate::new("kernels")
///     .features(["wide-keys"])
///     .architecture("sm_80")
///     .output("wide.ptx")
///     .compile()?;
/// # Ok::<(), aleator_build::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `compile` is called"]
pub struct KernelCrate {
    folder: PathBuf,
    features: Vec<String>,
    default_features: bool,
    architecture: String,
    externals: Vec<String>,
    line_info: bool,
    output: Option<PathBuf>,
    prefix: Option<String>,
}

/// A crate's PTX, and what a build script must pass on to cargo.
pub(crate) struct Built {
    pub ptx: String,
    pub warnings: Vec<String>,
    pub inputs: Inputs,
}

impl KernelCrate {
    /// The crate in `folder`. A relative one starts at the package that has the build script.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            features: Vec::new(),
            default_features: true,
            architecture: format!("sm_{OLDEST}"),
            externals: Vec::new(),
            line_info: true,
            output: None,
            prefix: None,
        }
    }

    /// Turns on features of the crate.
    pub fn features(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.features.extend(names.into_iter().map(Into::into));
        self
    }

    /// Whether the crate's default features are on, as they are unless this says not.
    pub fn default_features(mut self, on: bool) -> Self {
        self.default_features = on;
        self
    }

    /// The oldest GPU architecture that the PTX is to run on, such as `sm_80`. The default, `sm_70`,
    /// runs on every GPU that Aleator does. Each architecture needs its own build of `core`.
    pub fn architecture(mut self, name: impl Into<String>) -> Self {
        self.architecture = name.into();
        self
    }

    /// Lets the PTX leave these symbols undefined, for a later link with other device code.
    pub fn externals(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.externals.extend(names.into_iter().map(Into::into));
        self
    }

    /// Whether the PTX gives each instruction's source line, as it does unless this says not. Reports of faults,
    /// races and leaks show them. They do not change the machine code.
    pub fn line_info(mut self, on: bool) -> Self {
        self.line_info = on;
        self
    }

    /// The file to write, from `$OUT_DIR`. The default is the folder's name and `.ptx`.
    pub fn output(mut self, file: impl Into<PathBuf>) -> Self {
        self.output = Some(file.into());
        self
    }

    /// Compiles the crate and writes its PTX. Call it in a build script: it prints the lines that
    /// tell cargo when to run the script again, and those that show the crate's warnings.
    ///
    /// # Errors
    ///
    /// Part of the toolchain is missing, an option is wrong, or the crate does not compile, has no
    /// kernel, or uses a symbol that nothing defines.
    pub fn compile(&self) -> Result<(), Error> {
        let folder = self.found_folder()?;
        let output = self.output.clone().unwrap_or_else(|| {
            // A link goes by its own name, and `.` by that of the folder.
            let name = self.folder.file_name().or(folder.file_name());
            let mut name = OsString::from(name.unwrap_or_default());
            name.push(".ptx");
            name.into()
        });
        script::run(&folder, &output, |target| self.build_in(target))
    }

    /// For a module that is to be merged with another, and so need have no kernel: starts its internal
    /// symbols' names with `prefix`. Characters that a PTX name cannot hold become underscores.
    pub fn symbol_prefix(mut self, prefix: &str) -> Self {
        let illegal = |letter: char| !letter.is_ascii_alphanumeric();
        self.prefix = Some(format!("__{}", prefix.replace(illegal, "_")));
        self
    }

    /// Compiles the crate outside a build script, and returns its PTX. `target_folder` is cargo's.
    ///
    /// # Errors
    ///
    /// As for [`compile`](Self::compile).
    pub fn build(&self, target_folder: &Path) -> Result<String, Error> {
        Ok(self.build_in(target_folder)?.ptx)
    }

    /// A cargo command, such as `clippy`, set up to work on the crate for the GPU.
    ///
    /// # Errors
    ///
    /// There is no such crate, part of the toolchain is missing, or the architecture is unknown.
    pub fn cargo(&self, subcommand: &str, target_folder: &Path) -> Result<Command, Error> {
        let folder = self.found_folder()?;
        toolchain::require()?;
        self.check_architecture()?;
        let mut cargo = cargo::command(subcommand, &folder, target_folder, &self.architecture);
        cargo.args((self.features.iter()).map(|name| format!("--features={name}")));
        cargo.args((!self.default_features).then_some("--no-default-features"));
        Ok(cargo)
    }

    fn found_folder(&self) -> Result<PathBuf, Error> {
        let found = fs::canonicalize(&self.folder).ok();
        let absolute = || path::absolute(&self.folder).unwrap_or_else(|_| self.folder.clone());
        match found.filter(|folder| folder.join("Cargo.toml").is_file()) {
            // On Windows the canonical form is one that cargo does not take everywhere.
            Some(_) if cfg!(windows) => Ok(absolute()),
            found => found.ok_or_else(|| Error::NoCrate(absolute())),
        }
    }

    fn check_architecture(&self) -> Result<(), Error> {
        let mut known = toolchain::architectures().map_err(Error::Toolchain)?;
        let number = |name: &String| {
            name.trim_matches(|c: char| !c.is_ascii_digit())
                .parse()
                .ok()
        };
        known.retain(|name| number(name) >= Some(OLDEST));
        known.sort_by_key(number);
        if known.contains(&self.architecture) {
            return Ok(());
        }
        Err(Error::Setting(format!(
            "cannot compile for the architecture `{}`; this compiler and Aleator have {}",
            self.architecture,
            known.join(", ")
        )))
    }

    fn build_in(&self, target_folder: &Path) -> Result<Built, Error> {
        let folder = self.found_folder()?;
        let target =
            path::absolute(target_folder).map_err(Error::during("finding the target folder"))?;
        let mut rustc = self.cargo("rustc", &target)?;
        let assembly = self.assembly(&folder, &target)?;
        let mut emit = OsString::from("--emit=asm=");
        emit.push(&assembly);
        rustc.args(["--lib", "--crate-type=staticlib", "--message-format=json"]);
        rustc.args(["--quiet", "--color=never", "--"]).arg(emit);
        rustc.arg("-Zverbose-asm");

        let mut report = cargo::compile(&mut rustc, &folder)?;
        if !made_together(&assembly, &report.archive) {
            let mut clean = cargo::command("clean", &folder, &target, &self.architecture);
            cargo::run(clean.arg("--package").arg(&report.package), &folder)?;
            report = cargo::run(&mut rustc, &folder)?;
        }
        let dep_info = report.archive.with_extension("d");
        let mut sources = inputs::sources(&read(&dep_info)?);
        // Another project's crate of the same name has just replaced the list, in a shared folder.
        if !sources.contains(&report.root_source) {
            cargo::run(&mut rustc, &folder)?;
            sources = inputs::sources(&read(&dep_info)?);
        }
        // The library changes only with the compiler, and what is generated only with its sources.
        let library = toolchain::library().map_err(Error::Toolchain)?;
        sources.retain(|file| !file.starts_with(&library) && !file.starts_with(&target));

        let text = lines::simplify(&read(&assembly)?, self.line_info);
        let text = builtins::resolve(&text.map_err(Error::ptx)?, &self.externals)?;
        let functions = parse(&text).map_err(Error::ptx)?.functions;
        if self.prefix.is_none() && !functions.iter().any(|one| one.kind == FunctionKind::Entry) {
            return Err(Error::NoKernel(folder));
        }
        Ok(Built {
            ptx: tidy::tidy(&text, self.prefix.as_deref().unwrap_or("__kernel"))
                .map_err(Error::ptx)?,
            warnings: report.warnings,
            inputs: Inputs::of(&folder, sources),
        })
    }

    /// Where the compiler is to write: a file for this crate with these options alone.
    fn assembly(&self, folder: &Path, target: &Path) -> Result<PathBuf, Error> {
        if target.as_os_str().as_encoded_bytes().contains(&b',') {
            return Err(Error::Setting(format!(
                "rustc cannot write PTX in {}, whose path has a comma; set {} to another folder",
                target.display(),
                script::TARGET_VARIABLE
            )));
        }
        let features = (&self.features, self.default_features);
        let name = cargo::digest((folder, features, &self.architecture));
        let place = target.join("ptx");
        fs::create_dir_all(&place)
            .map_err(Error::during(format!("creating {}", place.display())))?;
        Ok(place.join(name + ".s"))
    }
}

/// Cargo does not know of the assembly. It calls the crate fresh when that is deleted, or when a later
/// build with other dependencies or another profile has replaced it. Rustc writes the archive last.
fn made_together(assembly: &Path, archive: &Path) -> bool {
    let time = |file| fs::metadata(file).and_then(|file| file.modified());
    matches!((time(assembly), time(archive)), (Ok(assembly), Ok(archive)) if assembly <= archive)
}

fn read(file: &Path) -> Result<String, Error> {
    fs::read_to_string(file).map_err(Error::during(format!("reading {}", file.display())))
}
