//! Loads a module's image, refusing what the driver's compiler would.

use std::collections::BTreeSet;

use aleator_ptx_syntax::{self as ptx, Linkage, Space};
use aleator_sim::{Error, ModuleId};

use crate::abi::*;
use crate::driver::{Driver, Module, limit};
use crate::memory::Kind;
use crate::opcodes;

/// A code, and the text for the compiler's log.
pub(crate) struct Rejected(pub CUresult, pub String);

fn invalid(why: impl ToString) -> Rejected {
    Rejected(CUDA_ERROR_INVALID_PTX, why.to_string())
}

/// The text with its `.extern` variables defined, which is what the driver's compiler makes of them.
fn with_externs_defined(text: &str, module: &ptx::Module<'_>) -> String {
    let (declared, defined): (Vec<_>, Vec<_>) =
        (module.variables.iter()).partition(|it| it.linkage == Linkage::Extern);
    let mut defined: BTreeSet<_> = defined.iter().map(|variable| variable.name).collect();
    let mut text = text.to_owned();
    for variable in declared {
        let keyword = variable.span.start..variable.span.start + ".extern".len();
        if matches!(variable.space, Space::Global | Space::Const)
            && text.get(keyword.clone()) == Some(".extern")
            && defined.insert(variable.name)
        {
            text.replace_range(keyword, ".weak  ");
        }
    }
    text
}

impl Driver {
    /// The module's target, if the device and the driver are new enough for it.
    fn check_header(&self, module: &ptx::Module<'_>) -> Result<u32, Rejected> {
        // CUDA 11.0 came with PTX 7.0, and they have counted up together since, but for a few
        // releases that added nothing to PTX.
        let cuda = self.settings.version as u32;
        let newest = ptx::Version {
            major: (cuda / 1000).saturating_sub(4),
            minor: cuda % 1000 / 10,
        };
        let version = module.version.value;
        if version > newest {
            let why = format!(
                "the PTX is of version {version}, and this driver reads up to {newest}; raise ALEATOR_STAND_IN_VERSION to the toolkit's, such as 13.5"
            );
            return Err(Rejected(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, why));
        }
        let mut targets = module.target.value.iter();
        let name = targets.find_map(|it| it.strip_prefix("sm_").or(it.strip_prefix("compute_")));
        let name = name.unwrap_or_default();
        let target: u32 = name
            .trim_end_matches(['a', 'f'])
            .parse()
            .map_err(|_| invalid("`.target` names no architecture"))?;
        let (major, minor) = self.settings.capability;
        let device = 10 * major + minor;
        let runs = match name.chars().last() {
            Some('a') => target == device,
            Some('f') => target / 10 == major && target <= device,
            _ => target <= device,
        };
        let why = format!("the PTX is for sm_{name}, and the device is sm_{device}");
        runs.then_some(target).ok_or_else(|| invalid(why))
    }

    fn check_kernels(&self, id: ModuleId, module: &ptx::Module<'_>) -> Result<(), Rejected> {
        for name in module.functions.iter().map(|function| function.name) {
            let bytes = (self.simulator.kernel(id, name)).map_or(0, |facts| facts.shared_bytes);
            if bytes > limit::SHARED_PER_BLOCK.into() {
                return Err(invalid(format!(
                    "`{name}` has {bytes} bytes of static shared memory; over 48 KiB must be dynamic"
                )));
            }
        }
        Ok(())
    }

    pub fn load(&mut self, context: CUcontext, image: &[u8]) -> Result<CUmodule, Rejected> {
        let binaries = [b"\x7fELF", b"\x50\xed\x55\xba", b"\xb1\x43\x62\x46"];
        if binaries.iter().any(|magic| image.starts_with(*magic)) {
            let refusal = self.ledger.refuse_unsupported("cubin and fatbin images");
            let why = "the stand-in runs only PTX; compile with `nvcc -ptx`";
            return Err(Rejected(refusal.code, why.into()));
        }
        let text = String::from_utf8_lossy(image);
        let module = ptx::parse(&text).map_err(|error| match error {
            ptx::Error::NotPtx { .. } => Rejected(CUDA_ERROR_INVALID_IMAGE, error.to_string()),
            _ => invalid(error),
        })?;
        let target = self.check_header(&module)?;
        if let Some(ptx::Instruction { line, opcode, .. }) = opcodes::first_unknown(&module) {
            return Err(invalid(format!(
                "line {line}: PTX has no instruction `{opcode}`"
            )));
        }
        if let Some(ptx::Function { name, .. }) = module.unresolved_functions().first() {
            return Err(invalid(format!(
                "unresolved extern function `{name}`; link its definition in first"
            )));
        }
        let constants = (module.variables.iter()).filter(|it| it.space == Space::Const);
        let constant_bytes = constants.map(|it| it.size).fold(0, u64::saturating_add);
        if constant_bytes > limit::CONSTANT_BYTES.into() {
            return Err(invalid(format!(
                "{constant_bytes} bytes of constants are over the limit of 64 KiB"
            )));
        }
        let loaded = self.simulator.load(&with_externs_defined(&text, &module));
        let id = loaded.map_err(|error| match error {
            Error::OutOfMemory { .. } | Error::Host { .. } => {
                Rejected(CUDA_ERROR_OUT_OF_MEMORY, error.to_string())
            }
            _ => invalid(error),
        })?;
        self.check_kernels(id, &module)
            .inspect_err(|_| drop(self.simulator.unload(id)))?;
        let handle = self.new_handle();
        for variable in &module.variables {
            if let Some((start, bytes)) = self.simulator.global(id, variable.name) {
                self.add_range(start, bytes, context, Kind::Variable(handle));
            }
        }
        let module = Module {
            id,
            target,
            constant_bytes,
        };
        self.modules.0.insert(handle, (context, module));
        Ok(handle)
    }
}
