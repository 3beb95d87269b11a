//! Function bodies: labels, scopes, and instructions of any opcode.

use crate::cursor::Cursor;
use crate::declaration::space;
use crate::{Error, Guard, Instruction, Linkage, MAX_NESTING, Operand, Statement, TokenKind};

impl<'a> Cursor<'a> {
    /// The statements up to the brace that closes a body whose `{` has been taken.
    pub fn body(&mut self) -> Result<Vec<Statement<'a>>, Error> {
        let mut statements = Vec::new();
        let mut depth = 0;
        loop {
            self.count_statement()?;
            if self.eat("{") {
                depth += 1;
                if depth >= MAX_NESTING {
                    return Err(Error::TooDeep { line: self.line() });
                }
                statements.push(Statement::Open);
            } else if self.eat("}") {
                if depth == 0 {
                    statements.shrink_to_fit();
                    return Ok(statements);
                }
                depth -= 1;
                statements.push(Statement::Close);
            } else if self.at(TokenKind::Directive) {
                self.body_directive(&mut statements)?;
            } else if !self.eat(";") {
                statements.push(self.label_or_instruction()?);
            }
        }
    }

    fn body_directive(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Error> {
        let start = self.start();
        let linkage = self.linkage();
        if linkage != Linkage::Internal || space(self.peek()).is_some() {
            let variables = self.variables(start, linkage)?;
            statements.extend(variables.into_iter().map(|v| Statement::Variable(v.into())));
        } else if self.eat(".loc") {
            let (file, line, _column) = (self.integer()?, self.integer()?, self.integer()?);
            let mut inlined_at = None;
            while self.eat(",") {
                match self.name()? {
                    "function_name" => {
                        self.advance();
                        self.offset()?;
                    }
                    "inlined_at" => inlined_at = self.try_integer().zip(self.try_integer()),
                    _ => {}
                }
                while self.try_integer().is_some() {}
            }
            statements.push(Statement::Location {
                file,
                line,
                inlined_at,
            });
        } else {
            statements.push(Statement::Directive(self.other_directive()?));
        }
        Ok(())
    }

    fn label_or_instruction(&mut self) -> Result<Statement<'a>, Error> {
        let (start, line) = (self.start(), self.line());
        let mut guard = None;
        if self.eat("@") {
            guard = Some(Guard {
                negated: self.eat("!"),
                name: self.name()?,
            });
        }
        let opcode = self.take(TokenKind::Identifier, "an instruction or `}`")?;
        if guard.is_none() && self.eat(":") {
            if !self.eat(".branchtargets") {
                return Ok(Statement::Label(opcode));
            }
            let targets = self.separated(Self::name)?;
            self.expect(";", "`;` after the branch targets")?;
            return Ok(Statement::BranchTargets {
                label: opcode,
                targets,
            });
        }
        let mut modifiers = Vec::new();
        while self.at(TokenKind::Directive) {
            self.count_item()?;
            modifiers.push(&self.advance()[1..]);
        }
        let operands = match self.peek() {
            ";" => Vec::new(),
            _ => self.separated(|cursor| cursor.any_operand(opcode == "call"))?,
        };
        self.expect(";", "`;` after an instruction")?;
        let span = self.span_from(start);
        Ok(Statement::Instruction(Instruction {
            guard,
            opcode,
            modifiers,
            operands,
            span,
            line,
        }))
    }

    /// An operand of a known shape, or else the text up to the next comma or semicolon.
    fn any_operand(&mut self, in_call: bool) -> Result<Operand<'a>, Error> {
        let mark = self.clone();
        match self.operand(in_call) {
            Ok(operand) if matches!(self.peek(), "," | ";") => return Ok(operand),
            Err(error @ (Error::TooDeep { .. } | Error::TooMany { .. })) => return Err(error),
            _ => *self = mark,
        }
        let start = self.start();
        let mut after_word = false;
        while !matches!(self.peek(), "," | ";") {
            // Two words in a row are two instructions with no semicolon between them.
            let word = self.at(TokenKind::Identifier) || self.at(TokenKind::Number);
            if word && after_word {
                return Err(self.unexpected("`,` or `;`"));
            }
            after_word = word;
            self.skip_tree("`;` after an instruction")?;
        }
        match self.text_from(start) {
            "" => Err(self.unexpected("an operand")),
            text => Ok(Operand::Other(text)),
        }
    }

    fn operand(&mut self, in_call: bool) -> Result<Operand<'a>, Error> {
        match self.peek() {
            "[" => {
                self.advance();
                let (base, offset) = if self.at(TokenKind::Identifier) {
                    (Some(self.advance()), self.offset()?)
                } else {
                    (None, self.integer_expression()? as i64)
                };
                self.expect("]", "`]`")?;
                Ok(Operand::Address { base, offset })
            }
            "{" => self.group("}").map(Operand::Vector),
            "(" if in_call => self.group(")").map(Operand::List),
            "!" if !self
                .peek_second()
                .starts_with(|c: char| c.is_ascii_digit() || c == '(') =>
            {
                self.advance();
                self.name().map(Operand::Not)
            }
            name if self.at(TokenKind::Identifier) && name != "WARP_SZ" => {
                self.advance();
                Ok(if self.at(TokenKind::Directive) {
                    Operand::Component(name, &self.advance()[1..])
                } else if self.eat("|") {
                    Operand::Pair(name, self.name()?)
                } else if matches!(self.peek(), "+" | "-") {
                    Operand::Offset(name, self.offset()?)
                } else {
                    Operand::Name(name)
                })
            }
            _ => self.constant().map(Operand::Constant),
        }
    }

    fn group(&mut self, close: &str) -> Result<Vec<Operand<'a>>, Error> {
        self.advance();
        if self.eat(close) {
            return Ok(Vec::new());
        }
        let items = self.nested(|cursor| cursor.separated(|cursor| cursor.operand(false)))?;
        self.expect(close, "a closing bracket")?;
        Ok(items)
    }
}
