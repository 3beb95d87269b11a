//! The top level of a module: its header, functions and directives.

use crate::cursor::Cursor;
use crate::declaration::space;
use crate::encoding::check_language;
use crate::{
    Alias, Error, Function, FunctionKind, Linkage, MAX_BYTES, Module, SourceFile, Spanned,
    TokenKind, Version,
};

/// Parses a whole module.
///
/// Only the grammar is checked: names are not resolved, and any opcode is accepted.
///
/// # Errors
///
/// The text is empty, truncated, past a limit or not PTX. Where one line is at fault the error
/// names it.
///
/// ```
/// let error = aleator_ptx_syntax::parse(".version 8.0\n.target sm_90\n.entry k() {\n ret;")
///     .unwrap_err();
/// assert_eq!(error.line(), Some(4));
/// assert!(error.to_string().contains("truncated"));
/// ```
pub fn parse(text: &str) -> Result<Module<'_>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLong { bytes: text.len() });
    }
    check_language(text)?;
    let mut cursor = Cursor::new(text);
    let mut module = Module {
        version: cursor.version()?,
        target: cursor.target()?,
        address_size: None,
        functions: Vec::new(),
        variables: Vec::new(),
        aliases: Vec::new(),
        files: Vec::new(),
        directives: Vec::new(),
    };
    while !cursor.at_end() {
        cursor.count_statement()?;
        cursor.item(&mut module)?;
    }
    Ok(module)
}

impl<'a> Cursor<'a> {
    fn version(&mut self) -> Result<Spanned<Version>, Error> {
        let start = self.start();
        if !self.peek().starts_with('.') && !self.at(TokenKind::Unterminated) {
            return Err(Error::NotPtx {
                found: "text that does not start with a `.version` directive",
                remedy: "give the file that `nvcc -ptx` writes",
            });
        }
        self.expect(".version", "`.version`, with which PTX starts")?;
        let value = self.peek().split_once('.').and_then(|(major, minor)| {
            Some(Version {
                major: major.parse().ok()?,
                minor: minor.parse().ok()?,
            })
        });
        let value = value.ok_or_else(|| self.unexpected("a version such as 8.0"))?;
        self.advance();
        Ok(Spanned {
            value,
            span: self.span_from(start),
        })
    }

    fn target(&mut self) -> Result<Spanned<Vec<&'a str>>, Error> {
        let start = self.start();
        self.expect(".target", "`.target` after `.version`")?;
        let value = self.separated(Self::name)?;
        Ok(Spanned {
            value,
            span: self.span_from(start),
        })
    }

    fn item(&mut self, module: &mut Module<'a>) -> Result<(), Error> {
        let (start, line) = (self.start(), self.line());
        let linkage = self.linkage();
        match self.peek() {
            ".entry" | ".func" => module.functions.push(self.function(start, line, linkage)?),
            word if space(word).is_some() => {
                module.variables.extend(self.variables(start, linkage)?);
            }
            ".version" => {
                self.advance();
                return Err(self.error("a second `.version`: keep each module in its own file"));
            }
            ".address_size" => {
                self.advance();
                let value = match self.peek() {
                    "32" => 32,
                    "64" => 64,
                    _ => return Err(self.unexpected("an address size of 32 or 64")),
                };
                self.advance();
                module.address_size = Some(Spanned {
                    value,
                    span: self.span_from(start),
                });
            }
            ".alias" => {
                self.advance();
                let name = self.name()?;
                self.expect(",", "`,`")?;
                let target = self.name()?;
                self.expect(";", "`;` after an alias")?;
                module.aliases.push(Alias {
                    name,
                    target,
                    span: self.span_from(start),
                    line,
                });
            }
            ".file" => module.files.push(self.file()?),
            ";" if linkage == Linkage::Internal => {
                self.advance();
            }
            _ => {
                let mut directive = self.other_directive()?;
                directive.span.start = start;
                module.directives.push(directive);
            }
        }
        Ok(())
    }

    fn file(&mut self) -> Result<SourceFile<'a>, Error> {
        let start = self.start();
        self.advance();
        let index = self.integer()?;
        let mut quoted = self.take(TokenKind::String, "a quoted path")?;
        // LLVM may write the directory first and the name second.
        if self.at(TokenKind::String) {
            quoted = self.advance();
        }
        while self.eat(",") {
            self.integer()?;
        }
        let path = &quoted[1..quoted.len() - 1];
        Ok(SourceFile {
            index,
            path,
            span: self.span_from(start),
        })
    }

    fn function(
        &mut self,
        start: usize,
        line: u32,
        linkage: Linkage,
    ) -> Result<Function<'a>, Error> {
        let kind = match self.advance() {
            ".entry" => FunctionKind::Entry,
            _ => FunctionKind::Func,
        };
        if self.eat(".attribute") {
            self.skip_tree("`(`")?;
        }
        let returns = self.parameters()?;
        let name = self.name()?;
        let parameters = self.parameters()?;
        let mut directives = Vec::new();
        while self.at(TokenKind::Directive) {
            self.count_statement()?;
            directives.push(match self.peek() {
                ".pragma" => self.other_directive()?,
                _ => self.directive_head()?,
            });
            while !self.at(TokenKind::Directive) && !matches!(self.peek(), "{" | ";") {
                self.skip_tree("a function's body or `;`")?;
            }
        }
        let body = if self.eat(";") {
            None
        } else {
            self.expect("{", "a function's body or `;`")?;
            Some(self.body()?)
        };
        let span = self.span_from(start);
        Ok(Function {
            kind,
            name,
            linkage,
            returns,
            parameters,
            directives,
            body,
            span,
            line,
        })
    }
}
