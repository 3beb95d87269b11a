//! Loaded PTX.

use std::collections::HashMap;

use aleator_ptx_syntax::{FunctionKind, Linkage, Space};
use parking_lot::Mutex;

use crate::arena::NO_EXAMPLES;
use crate::backend::{ModuleKey, Reading};
use crate::checked::Sources;
use crate::kernel::resolve;
use crate::launch::Referent;
use crate::{Arena, Argument, Device, Error, Heap, Kernel, Launched, Shape, Value};

/// The kernel that attaches a linked module to a heap.
pub(crate) const BIND: &str = "aleator_bind";

/// A module on a device. [`Heap::load`] makes one whose `malloc` is bound to a heap.
#[derive(Debug)]
pub struct Module {
    device: Device,
    key: ModuleKey,
    kernels: Vec<Kernel>,
    variables: Vec<(String, Value)>,
    /// Whether it reads the register that holds the grid's barrier.
    has_grid_barrier: bool,
    /// Keeps the bound heap for as long as the module's kernels can reach it.
    heap: Option<Arena>,
    /// Likewise for what its variables have been set to point at.
    referents: Mutex<HashMap<String, Referent>>,
    /// Only a module that is linked with the checked runtime has these.
    pub(crate) sources: Option<Sources>,
    /// Whether that runtime also serves its handles, from the bound heap.
    pub(crate) checks_handles: bool,
}

impl Module {
    /// Loads PTX as it is, without linking. That suits kernels that take a heap or pool as an argument.
    ///
    /// # Errors
    ///
    /// The text is not PTX, or the device refuses it.
    pub fn load(device: &Device, ptx: &str) -> Result<Self, Error> {
        let ptx = aleator_ptx_syntax::decode(ptx.as_bytes())?;
        let parsed = aleator_ptx_syntax::parse(&ptx)?;
        let kernels = (parsed.functions.iter())
            .filter(|function| function.kind == FunctionKind::Entry && function.body.is_some())
            .map(Kernel::of)
            .collect();
        let variables = (parsed.variables.iter())
            .filter(|variable| {
                matches!(variable.space, Space::Global | Space::Const)
                    && variable.linkage != Linkage::Extern
            })
            .map(|variable| (variable.name.into(), Value::of(variable)))
            .collect();
        drop(parsed);
        let key = device.backend().load(&ptx, device.largest_block)?;
        Ok(Self {
            device: device.clone(),
            key,
            kernels,
            variables,
            has_grid_barrier: ptx.contains("%envreg2"),
            heap: None,
            referents: Mutex::default(),
            sources: None,
            checks_handles: false,
        })
    }

    /// Makes a linked module's `malloc` and `free` use `heap`. Many modules may share a heap.
    ///
    /// # Errors
    ///
    /// The module is not linked with this version of the allocator, the heap is on another device, or only one of
    /// the two is [checked](Heap::load_checked).
    pub fn bind(&mut self, heap: &Heap) -> Result<(), Error> {
        self.admit(heap)?;
        if self.kernel(BIND).is_err() {
            return Err(Error::Rejected(
                "the module is not linked with Aleator; load it with `Heap::load`".into(),
            ));
        }
        if !(self.variables.iter()).any(|(name, _)| name.ends_with("binding_BOUND_V2")) {
            return Err(Error::Rejected(
                "the module was linked with a release of Aleator that lays heaps out differently; link its original PTX again".into(),
            ));
        }
        match self.sources {
            Some(_) => heap.admit_checked()?,
            None => heap.admit_unchecked()?,
        }
        self.start(BIND, Shape::new(1, 1), &[heap.buffer().into()])?;
        self.heap = Some(heap.share());
        Ok(())
    }

    fn admit(&self, arena: &Arena) -> Result<(), Error> {
        if self.device.is(arena.device()) {
            return Ok(());
        }
        let noun = arena.geometry().noun();
        Err(Error::Rejected(format!(
            "the {noun} is on another device; create it on the module's"
        )))
    }

    fn admit_argument(&self, argument: &Argument) -> Result<(), Error> {
        match &argument.referent {
            Some(Referent::Arena(arena)) if self.checks_handles => match &self.heap {
                Some(bound) if bound.is(arena) => Ok(()),
                _ => Err(Error::Rejected("a checked module can use only the heap that loaded it; pass that one, or load the module unchecked".into())),
            },
            Some(Referent::Arena(arena)) => self.admit(arena).and_then(|()| arena.admit_handle()),
            _ => Ok(()),
        }
    }

    /// All its kernels, the allocator's too.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    /// The kernel with this PTX name, or with this demangled name if that is unique.
    ///
    /// # Errors
    ///
    /// [`Error::Name`], which lists the kernels there are.
    pub fn kernel(&self, name: &str) -> Result<&Kernel, Error> {
        resolve("kernel", &self.kernels, |kernel| &kernel.name, name)
    }

    fn find_variable(&self, name: &str) -> Result<&(String, Value), Error> {
        resolve("variable", &self.variables, |(name, _)| name, name)
    }

    /// The type of a `__device__` or `__constant__` variable, named as a kernel is.
    ///
    /// # Errors
    ///
    /// [`Error::Name`], which lists the variables there are.
    pub fn variable(&self, name: &str) -> Result<Value, Error> {
        Ok(self.find_variable(name)?.1)
    }

    /// Copies `value` over the start of a variable.
    ///
    /// # Errors
    ///
    /// There is no such variable, or it is smaller than `value`.
    pub fn set(&self, name: &str, value: impl Into<Argument>) -> Result<(), Error> {
        let ((symbol, Value { size, .. }), value) = (self.find_variable(name)?, value.into());
        self.admit_argument(&value)?;
        let Argument { bytes, referent } = value;
        if bytes.len() as u64 > *size {
            return Err(Error::Rejected(format!(
                "`{name}` holds {size} bytes, but was given {}",
                bytes.len()
            )));
        }
        let address = self.device.backend().variable(self.key, symbol)?;
        if !bytes.is_empty() {
            self.device.backend().write(address, &bytes)?;
        }
        if let Some(referent) = referent {
            self.referents.lock().insert(symbol.clone(), referent);
        }
        Ok(())
    }

    /// Runs a kernel to its end.
    ///
    /// # Errors
    ///
    /// [`Error::Fault`] if the kernel stops with an error. Otherwise, unless the driver has failed, it did not start.
    pub fn launch(
        &self,
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<Launched, Error> {
        let kernel = self.prepare(kernel, shape, arguments)?;
        let checked = (self.heap.as_ref())
            .and_then(|heap| Some((heap, heap.checker()?, self.sources.as_ref()?)));
        match checked {
            Some((heap, checker, sources)) => {
                checker.launch(heap, (self, sources), &kernel.name, shape, arguments)
            }
            None => self.start(&kernel.name, shape, arguments),
        }
    }

    /// As [`launch`](Self::launch), and says whether the bound heap may have [new incidents](Arena::new_incidents) or
    /// findings. On a GPU that adds no wait to the launch's own.
    ///
    /// # Errors
    ///
    /// As for [`launch`](Self::launch).
    pub fn launch_watched(
        &self,
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<(Launched, bool), Error> {
        let Some(heap) = self.heap.as_ref().filter(|heap| heap.checker().is_none()) else {
            return Ok((self.launch(kernel, shape, arguments)?, self.heap.is_some()));
        };
        let (kernel, mut examples) = (self.prepare(kernel, shape, arguments)?, NO_EXAMPLES);
        let reading = (heap.examples_address(), &mut examples[..]);
        let launched = self.start_and_read(&kernel.name, shape, arguments, Some(reading))?;
        Ok((launched, examples != NO_EXAMPLES))
    }

    fn prepare(
        &self,
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<&Kernel, Error> {
        let kernel = self.kernel(kernel)?;
        kernel.check(shape, arguments)?;
        (arguments.iter()).try_for_each(|argument| self.admit_argument(argument))?;
        Ok(kernel)
    }

    pub(crate) fn preload(&self, kernel: &str) -> Result<(), Error> {
        self.device.backend().preload(self.key, kernel)
    }

    /// Runs the kernel with this PTX name, which `shape` and `arguments` suit.
    pub(crate) fn start(
        &self,
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<Launched, Error> {
        self.start_and_read(kernel, shape, arguments, None)
    }

    fn start_and_read(
        &self,
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
        then: Option<Reading<'_>>,
    ) -> Result<Launched, Error> {
        let _turn = self.device.turn();
        let arguments = Vec::from_iter(arguments.iter().map(|argument| &argument.bytes[..]));
        match (self.device.backend()).launch(self.key, (kernel, shape, &arguments), then) {
            // A GPU does not say why a kernel stopped.
            Err(Error::Fault(fault)) if self.has_grid_barrier && !self.device.is_simulator() => {
                Err(Error::Fault(format!(
                    "{fault}. If it calls `grid.sync()`, that is the cause: it needs a cooperative launch, so make one with cuLaunchCooperativeKernel"
                )))
            }
            launched => launched,
        }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // This fails only once a fault has ended the context, which unloads the module anyway.
        drop(self.device.backend().unload(self.key));
    }
}
