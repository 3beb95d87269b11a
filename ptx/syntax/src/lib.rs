//! Reads PTX text.
//!
//! [`decode`] turns a file's bytes into text, [`tokens`] splits text into tokens, and [`parse`]
//! builds a [`Module`] that borrows from the text and records where each item lies in it.
//! Instructions are parsed by shape alone, and unknown directives are passed over, so PTX newer
//! than this crate still parses.
//!
//! ```
//! let text = aleator_ptx_syntax::decode(
//!     b".version 8.0\n.target sm_90\n.address_size 64\n.entry k(.param .u32 n) { ret; }\n\0",
//! )?;
//! let module = aleator_ptx_syntax::parse(&text)?;
//! let kernel = &module.functions[0];
//! assert_eq!((kernel.name, kernel.parameters[0].size), ("k", 4));
//! assert_eq!(&text[kernel.span.clone()], ".entry k(.param .u32 n) { ret; }");
//! # Ok::<(), aleator_ptx_syntax::Error>(())
//! ```
//!
//! Time and memory are linear in the text, which may be at most [`MAX_BYTES`] long, have at most
//! [`MAX_STATEMENTS`] and [`MAX_ITEMS`], and nest brackets at most [`MAX_NESTING`] deep.

mod body;
mod cursor;
mod declaration;
mod encoding;
mod error;
mod expression;
mod lexer;
mod module;
pub mod origin;
mod tree;
mod undefined;

pub use encoding::decode;
pub use error::Error;
pub use lexer::{Token, TokenKind, Tokens, tokens};
pub use module::parse;
pub use tree::{
    Alias, Constant, Directive, Element, Function, FunctionKind, Guard, Instruction, Linkage,
    Module, Operand, SourceFile, Space, Span, Spanned, Statement, Value, Variable, Version,
};
pub use undefined::{HEAP_FUNCTIONS, is_system_call};

/// The longest text that [`decode`] and [`parse`] accept: 128 MiB.
pub const MAX_BYTES: usize = 128 << 20;

/// The most instructions, labels, braces, directives, variables and functions in a module.
pub const MAX_STATEMENTS: usize = 5_000_000;

/// The most operands, modifiers, initial values and other items of lists in a module.
pub const MAX_ITEMS: usize = 25_000_000;

/// The deepest that blocks, brackets and expressions may nest.
pub const MAX_NESTING: usize = 64;
