//! What one cubin or PTX module does about a heap.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use aleator_ptx_syntax::{FunctionKind, Module, Operand, Statement};
use anyhow::Result;
use object::read::elf::{ElfFile64, FileHeader, Sym};
use object::{Endianness, Object, ObjectSection, ObjectSymbol};

/// What the driver supplies from CUDA's heap to code that does not define it. The last four are
/// `cudaMalloc` and `cudaFree` in a kernel, from CUDA 12 on and before, which the device runtime builds on the first two.
const HEAP: [&str; 7] = [
    "malloc",
    "free",
    "__cuda_syscall_aligned_malloc",
    "__cudaCDP2Malloc",
    "__cudaCDP2Free",
    "cudaMalloc",
    "cudaFree",
];
/// The bit of a symbol's `st_other` that marks a kernel.
const ENTRY: u8 = 0x10;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Code {
    /// Whether it holds Aleator's global `malloc`.
    pub aleator: bool,
    /// Whether it holds the allocator of `aleator.cuh`, which serves only handles.
    pub header: bool,
    /// Whether it is the device runtime, which every relocatable program holds, used or not.
    pub device_runtime: bool,
    /// The heap functions that it leaves undefined, by the kernel that reaches them. What no kernel
    /// reaches by direct calls is under the function that calls it, or else under `None`.
    pub calls: BTreeMap<Option<String>, BTreeSet<&'static str>>,
}

/// A module's symbols, in either format.
#[derive(Default)]
struct Graph<'a> {
    defined: HashSet<&'a str>,
    undefined: HashSet<&'a str>,
    kernels: HashSet<&'a str>,
    callers: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Graph<'a> {
    fn kernels_that_reach(&self, function: &'a str) -> Vec<&'a str> {
        let (mut seen, mut next) = (HashSet::from([function]), vec![function]);
        while let Some(callee) = next.pop() {
            let callers = self.callers.get(callee).into_iter().flatten();
            next.extend(callers.filter(|caller| seen.insert(caller)));
        }
        seen.intersection(&self.kernels).copied().collect()
    }

    /// The symbols alone say whether there is a call. The graph only says who makes it.
    fn code(&self) -> Code {
        let mut code = Code {
            // A link may drop Aleator's kernels, but not the variable that holds its heap.
            aleator: self.defined.iter().any(|name| name.contains("__aleator_")),
            header: self
                .defined
                .iter()
                .any(|name| name.contains("7aleator6detail")),
            device_runtime: self.defined.contains(HEAP[3]),
            ..Code::default()
        };
        for name in HEAP {
            if !self.undefined.contains(name) || self.defined.contains(name) {
                continue;
            }
            let mut users = self.kernels_that_reach(name);
            if users.is_empty() {
                users = self.callers.get(name).cloned().unwrap_or_default();
            }
            let unknown = users.is_empty().then_some(None);
            for user in users.iter().map(|&user| Some(user.into())).chain(unknown) {
                code.calls.entry(user).or_default().insert(name);
            }
        }
        code
    }
}

pub struct Cubin {
    pub code: Code,
    pub architecture: u32,
    pub relocatable: bool,
}

pub fn cubin(bytes: &[u8]) -> Result<Cubin> {
    let file = ElfFile64::<Endianness>::parse(bytes)?;
    anyhow::ensure!(file.symbol_table().is_some(), "it has no symbol table");
    let (mut graph, mut names) = (Graph::default(), HashMap::new());
    for symbol in file.symbols() {
        let name = symbol.name()?;
        names.insert(symbol.index().0, name);
        if symbol.is_undefined() {
            graph.undefined.insert(name);
        } else {
            graph.defined.insert(name);
            if symbol.elf_symbol().st_other() & ENTRY != 0 {
                graph.kernels.insert(name);
            }
        }
    }
    // Pairs of symbol numbers. The list of direct calls starts at (0, -1), and the next at (0, -2).
    if let Some(section) = file.section_by_name(".nv.callgraph") {
        let numbers = section.data()?.as_chunks().0.iter();
        let numbers: Vec<_> = numbers.map(|&word| u32::from_le_bytes(word)).collect();
        let pairs = numbers.as_chunks().0.iter().skip(1);
        for pair in pairs.take_while(|[caller, _]| *caller != 0) {
            if let [Some(caller), Some(callee)] = pair.map(|number| names.get(&(number as usize))) {
                graph.callers.entry(callee).or_default().push(caller);
            }
        }
    }
    let header = file.elf_header();
    // The architecture moved up a byte in version 8 of the ABI.
    let shift = if header.e_ident().abi_version < 8 {
        0
    } else {
        8
    };
    Ok(Cubin {
        code: graph.code(),
        architecture: (header.e_flags(file.endian()) >> shift) & 0xff,
        relocatable: header.e_type(file.endian()) == object::elf::ET_REL,
    })
}

/// Whether `text` is worth parsing. A large library has hundreds of megabytes that are not.
pub fn mentions_a_heap(text: &str) -> bool {
    HEAP.iter().any(|name| text.contains(name))
}

pub fn ptx(module: &Module<'_>) -> Code {
    let mut graph = Graph::default();
    graph
        .defined
        .extend(module.variables.iter().map(|variable| variable.name));
    for function in &module.functions {
        let Some(body) = &function.body else {
            graph.undefined.insert(function.name);
            continue;
        };
        graph.defined.insert(function.name);
        if function.kind == FunctionKind::Entry {
            graph.kernels.insert(function.name);
        }
        for statement in body {
            if let Statement::Instruction(call) = statement
                && call.opcode == "call"
            {
                for operand in &call.operands {
                    if let Operand::Name(callee) = operand {
                        graph.callers.entry(callee).or_default().push(function.name);
                    }
                }
            }
        }
    }
    graph.code()
}
