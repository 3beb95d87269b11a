//! The functions that a module uses and does not define.

use std::collections::HashSet;

use crate::{Function, Module, Operand, Statement, Value};

/// The device functions behind CUDA's own heap, which the driver supplies unless an allocator is linked in.
pub const HEAP_FUNCTIONS: [&str; 3] = ["malloc", "free", "__cuda_syscall_aligned_malloc"];

/// Whether the driver defines a function of this name for any module.
pub fn is_system_call(name: &str) -> bool {
    let prefixes = ["__cuda_syscall", "cudaGraph"];
    HEAP_FUNCTIONS.contains(&name)
        || matches!(name, "vprintf" | "vfprintf" | "__assertfail" | "__profile")
        || prefixes.iter().any(|prefix| name.starts_with(prefix))
}

impl<'a> Module<'a> {
    /// The declared functions that an instruction or an initial value names, each once and in order.
    pub fn used_functions(&self) -> Vec<&Function<'a>> {
        let mut unused: HashSet<_> = self.functions.iter().map(|it| it.name).collect();
        let statements = self
            .functions
            .iter()
            .flat_map(|it| it.body.iter().flatten());
        for statement in statements {
            if let Statement::Instruction(instruction) = statement
                && matches!(instruction.opcode, "call" | "mov")
            {
                for operand in &instruction.operands {
                    if let Operand::Name(name) = operand {
                        unused.remove(name);
                    }
                }
            }
        }
        for element in self.variables.iter().flat_map(|it| &it.initializer) {
            if let Value::Address { name, .. } = element.value {
                unused.remove(name);
            }
        }
        let is_first_used = |function: &&Function<'a>| unused.insert(function.name);
        self.functions.iter().filter(is_first_used).collect()
    }

    /// The functions that it uses, and that neither it nor the driver defines.
    pub fn unresolved_functions(&self) -> Vec<&Function<'a>> {
        let bodies = self.functions.iter().filter(|it| it.body.is_some());
        let aliases = self.aliases.iter().map(|it| it.name);
        let defined: HashSet<_> = bodies.map(|it| it.name).chain(aliases).collect();
        let mut used = self.used_functions();
        used.retain(|it| !defined.contains(it.name) && !is_system_call(it.name));
        used
    }
}
