//! A loaded module: decoded instructions, with the functions and variables around them.

mod flow;
mod function;
pub(crate) mod liveness;
pub(crate) mod op;
pub(crate) mod order;
pub(crate) mod scope;
mod stack;
pub(crate) mod symbols;

use std::collections::BTreeMap;
use std::ops::Range;

use aleator_ptx_syntax::{self as ptx, origin};
use rustc_hash::{FxHashMap, FxHashSet};

use self::op::{Op, Pc, Rows};
use self::symbols::{FUNCTION_STRIDE, Symbols};
use crate::error::{Error, refuse};
use crate::memory::{Memory, window};
use crate::profile::plan::Cost;
use crate::registers::Row;

/// An H100's limits: shared memory for a block, local memory for a thread, and kernel parameters.
pub(crate) const MAX_SHARED_BYTES: u32 = 227 << 10;
pub(crate) const MAX_LOCAL_BYTES: u32 = 512 << 10;
const MAX_PARAMETER_BYTES: u32 = 32764;

/// The most 32-bit registers that one thread may hold, over all its calls.
pub(crate) const MAX_ROWS: u32 = 1 << 17;
const MAX_FUNCTIONS: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Body {
    Code,
    Printf,
    AssertFail,
    Request(Request),
    #[default]
    Undefined,
}

/// A function whose calls the simulator serves itself, whatever body the module gives it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Request {
    Poison,
    Unpoison,
    IgnorePoison,
}

/// A parameter or result that lives in local memory, because its address is taken.
pub(crate) struct Spill {
    pub rows: Rows,
    pub offset: u32,
    pub is_result: bool,
}

#[derive(Default)]
pub(crate) struct Function {
    pub name: Box<str>,
    pub is_kernel: bool,
    pub body: Body,
    /// Its first instruction. With no code, that of the next function that has some.
    pub first: Pc,
    pub frame_rows: u32,
    pub parameters: Vec<Rows>,
    pub results: Vec<Rows>,
    pub spills: Vec<Spill>,
    pub local_bytes: u32,
    /// 0 if the function has no use for local memory.
    pub local_alignment: u32,
    /// Where each parameter of a kernel lies in parameter space.
    pub kernel_parameters: Vec<Range<usize>>,
    pub max_threads: Option<[u64; 3]>,
    pub required_threads: Option<[u64; 3]>,
    pub needs_clusters: bool,
    /// The shared variables that it names.
    pub shared: Vec<u32>,
    callees: Vec<u32>,
    /// The rows of each argument, for each of its calls through a pointer.
    indirect_calls: Vec<Vec<u32>>,
    /// The most rows that hold a value across one of its calls.
    rows_across_calls: u32,
    /// What a GPU would put on the stack for it besides its local memory, if it can recurse.
    pub saved_bytes: u32,
    /// The stack that it and its callees need, but for recursion and `alloca`.
    pub bounded_stack: u32,
}

pub(crate) struct SharedVariable {
    pub name: Box<str>,
    pub size: u32,
}

/// Where an instruction came from.
struct Site {
    span: Range<u32>,
    line: u32,
    /// The file index and line of the latest `.loc`, or zeros.
    origin: (u32, u32),
}

#[derive(Default)]
pub(crate) struct Program {
    pub ops: Vec<Op>,
    /// What each of `ops` adds to a profile.
    pub costs: Vec<Cost>,
    /// The frame rows that the instructions use, in their order, for prefetching.
    pub row_uses: Vec<u32>,
    pub functions: Vec<Function>,
    pub kernels: BTreeMap<String, usize>,
    pub shared: Vec<SharedVariable>,
    /// The address and size of each global and constant variable.
    pub globals: FxHashMap<String, (u64, u64)>,
    /// The regions of memory that the module owns.
    pub regions: Vec<u64>,
    function_base: u64,
    address_taken: Vec<u32>,
    sites: Vec<Site>,
    files: FxHashMap<u64, String>,
    library_files: FxHashSet<u64>,
    text: Box<str>,
}

fn check_frame(rows: u64, source: &ptx::Function<'_>) -> Result<u32, Error> {
    if rows > MAX_ROWS.into() {
        let ptx::Function { name, line, .. } = source;
        refuse!(
            *line,
            "`{name}` needs over {MAX_ROWS} registers at once; split it"
        );
    }
    Ok(rows as u32)
}

impl Program {
    /// Returns the program and its common table. `serial` keeps the function addresses of different
    /// loads apart.
    pub fn load(text: &str, serial: u64, memory: &mut Memory) -> Result<(Self, Vec<Row>), Error> {
        let module = ptx::parse(text)?;
        let size = module.address_size.as_ref();
        if size.is_none_or(|size| size.value != 64) {
            let at = size.map_or(&module.target.span, |size| &size.span);
            let line = text[..at.start].matches('\n').count() as u32 + 1;
            refuse!(
                line,
                "only `.address_size 64` is supported; compile for 64 bits"
            );
        }
        let extent = MAX_FUNCTIONS as u64 * FUNCTION_STRIDE;
        let places = (window::FUNCTIONS.end - window::FUNCTIONS.start) / extent;
        let function_base = window::FUNCTIONS.start + serial % places * extent;
        let mut regions = Vec::new();
        let built = Self::build(&module, Symbols::new(memory, &mut regions, function_base));
        let (mut program, common) =
            built.inspect_err(|_| memory.remove_variables(regions.clone()))?;
        (program.regions, program.function_base, program.text) =
            (regions, function_base, text.into());
        Ok((program, common))
    }

    fn build<'a>(
        module: &'a ptx::Module<'a>,
        mut symbols: Symbols<'a>,
    ) -> Result<(Self, Vec<Row>), Error> {
        let functions = symbols.declare_functions(module)?;
        let file = |file: &ptx::SourceFile<'_>| (file.index, origin::path(file));
        let files: FxHashMap<_, _> = module.files.iter().map(file).collect();
        let in_library =
            |(&index, path): (_, &String)| origin::is_in_library(path).then_some(index);
        let mut program = Self {
            globals: symbols.declare_variables(module)?,
            library_files: files.iter().filter_map(in_library).collect(),
            files,
            ..Self::default()
        };
        for (index, function) in functions.into_iter().enumerate() {
            program.add_function(function, &mut symbols)?;
            if function.kind == ptx::FunctionKind::Entry && function.body.is_some() {
                program.kernels.insert(function.name.into(), index);
            }
        }
        symbols.address_taken.sort_unstable();
        symbols.address_taken.dedup();
        (program.shared, program.address_taken) = (symbols.shared, symbols.address_taken);
        program.measure_stacks();
        Ok((program, symbols.common))
    }

    /// The function that a function pointer points to.
    pub fn function_at(&self, address: u64) -> Option<&Function> {
        let offset = address.checked_sub(self.function_base)?;
        let index = usize::try_from(offset / FUNCTION_STRIDE).ok()?;
        self.functions
            .get(index)
            .filter(|_| offset.is_multiple_of(FUNCTION_STRIDE))
    }

    /// The shared variables that a kernel, or anything it may call, names. Sorted.
    pub fn shared_reached_from(&self, kernel: usize) -> Vec<u32> {
        let mut variables = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![kernel as u32];
        let mut indirect = &self.address_taken[..];
        while let Some(index) = pending.pop() {
            let function = &self.functions[index as usize];
            variables.extend(&function.shared);
            let unknown = if !function.indirect_calls.is_empty() {
                std::mem::take(&mut indirect)
            } else {
                &[]
            };
            let callees = function.callees.iter().chain(unknown).copied();
            pending.extend(callees.filter(|callee| seen.insert(*callee)));
        }
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    pub fn function_of(&self, pc: Pc) -> &Function {
        &self.functions[self.functions.partition_point(|it| it.first <= pc) - 1]
    }

    pub fn line_of(&self, pc: Pc) -> u32 {
        self.sites[pc as usize].line
    }

    /// An instruction's text, on one line.
    pub fn text_of(&self, pc: Pc) -> String {
        let span = &self.sites[pc as usize].span;
        let words = self.text[span.start as usize..span.end as usize].split_whitespace();
        words.take(64).collect::<Vec<_>>().join(" ")
    }

    pub fn source_of(&self, pc: Pc) -> Option<(String, u32)> {
        let (file, line) = self.sites[pc as usize].origin;
        let path = self.files.get(&file.into()).filter(|_| line > 0)?;
        Some((path.clone(), line))
    }
}
