//! A position in the token stream, with the small steps that every part of the grammar takes.

use crate::{
    Directive, Error, MAX_ITEMS, MAX_NESTING, MAX_STATEMENTS, Span, Token, TokenKind, Tokens,
    tokens,
};

/// Cloning a cursor marks a place to come back to.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    rest: Tokens<'a>,
    next: Option<Token<'a>>,
    /// The end and the line of the last token taken.
    end: usize,
    last_line: u32,
    depth: usize,
    /// How many have been read. Each takes far more memory than its text.
    statements: usize,
    items: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut rest = tokens(text);
        let next = rest.next();
        Self {
            text,
            rest,
            next,
            end: 0,
            last_line: 1,
            depth: 0,
            statements: 0,
            items: 0,
        }
    }

    pub fn count_statement(&mut self) -> Result<(), Error> {
        self.statements += 1;
        self.within(self.statements, MAX_STATEMENTS, "statements")
    }

    pub fn count_item(&mut self) -> Result<(), Error> {
        self.items += 1;
        self.within(
            self.items,
            MAX_ITEMS,
            "operands, modifiers and initial values",
        )
    }

    fn within(&self, count: usize, limit: usize, what: &'static str) -> Result<(), Error> {
        if count <= limit {
            return Ok(());
        }
        let line = self.line();
        Err(Error::TooMany { line, what, limit })
    }

    /// The next token's text, which is empty at the end.
    pub fn peek(&self) -> &'a str {
        self.next.as_ref().map_or("", |token| token.text)
    }

    pub fn peek_second(&self) -> &'a str {
        self.rest.clone().next().map_or("", |token| token.text)
    }

    pub fn at(&self, kind: TokenKind) -> bool {
        self.next.as_ref().is_some_and(|token| token.kind == kind)
    }

    pub fn at_end(&self) -> bool {
        self.next.is_none()
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.next
            .as_ref()
            .map_or(self.end, |token| token.span.start)
    }

    /// The next token's line.
    pub fn line(&self) -> u32 {
        self.next
            .as_ref()
            .map_or(self.last_line, |token| token.line)
    }

    pub fn on_same_line(&self) -> bool {
        !self.at_end() && self.line() == self.last_line
    }

    pub fn span_from(&self, start: usize) -> Span {
        start..self.end.max(start)
    }

    pub fn text_from(&self, start: usize) -> &'a str {
        &self.text[self.span_from(start)]
    }

    pub fn advance(&mut self) -> &'a str {
        let Some(token) = std::mem::replace(&mut self.next, self.rest.next()) else {
            return "";
        };
        (self.end, self.last_line) = (token.span.end, token.line);
        token.text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, text: &str, expected: &'static str) -> Result<(), Error> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.unexpected(expected))
        }
    }

    pub fn take(&mut self, kind: TokenKind, expected: &'static str) -> Result<&'a str, Error> {
        if self.at(kind) {
            Ok(self.advance())
        } else {
            Err(self.unexpected(expected))
        }
    }

    pub fn name(&mut self) -> Result<&'a str, Error> {
        self.take(TokenKind::Identifier, "a name")
    }

    /// One or more items with commas between them.
    pub fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        // Most lists have one item, or end with room to give back.
        let mut items = Vec::with_capacity(1);
        loop {
            self.count_item()?;
            items.push(item(self)?);
            if !self.eat(",") {
                items.shrink_to_fit();
                return Ok(items);
            }
        }
    }

    /// Runs a recursive rule one level deeper, so that no input can overflow the stack.
    pub fn nested<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.depth >= MAX_NESTING {
            return Err(Error::TooDeep { line: self.line() });
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        if self.end == self.text.len() {
            return self.unexpected("the rest of a statement");
        }
        Error::Syntax {
            line: self.last_line,
            message: message.into(),
        }
    }

    pub fn unexpected(&self, expected: &'static str) -> Error {
        let line = self.line();
        // A token that touches the end of the text is most likely the stump of a good one.
        let Some(token) = self
            .next
            .as_ref()
            .filter(|token| token.span.end < self.text.len())
        else {
            return Error::Truncated { line, expected };
        };
        let found: String = token.text.chars().take(40).collect();
        let message = format!("expected {expected}, found `{}`", found.escape_debug());
        Error::Syntax { line, message }
    }

    /// Passes over one token, or one bracketed group.
    pub fn skip_tree(&mut self, expected: &'static str) -> Result<(), Error> {
        let (close, closer) = match self.peek() {
            "(" => (")", "`)`"),
            "[" => ("]", "`]`"),
            "{" => ("}", "`}`"),
            ")" | "]" | "}" | "" => return Err(self.unexpected(expected)),
            _ if self.at(TokenKind::Invalid) || self.at(TokenKind::Unterminated) => {
                return Err(self.unexpected(expected));
            }
            _ => {
                self.advance();
                return Ok(());
            }
        };
        self.advance();
        self.nested(|cursor| {
            while !cursor.eat(close) {
                cursor.skip_tree(closer)?;
            }
            Ok(())
        })
    }

    /// A directive's name and the integers that follow it.
    pub fn directive_head(&mut self) -> Result<Directive<'a>, Error> {
        let (start, line) = (self.start(), self.line());
        let name = &self.take(TokenKind::Directive, "a directive")?[1..];
        let mut values = Vec::new();
        while let Some(value) = self.try_integer() {
            self.count_item()?;
            values.push(value);
            self.eat(",");
        }
        Ok(Directive {
            name,
            values,
            span: self.span_from(start),
            line,
        })
    }

    /// Delimits a directive without knowing its grammar. It ends at a semicolon, after a braced
    /// block, or with its line.
    pub fn other_directive(&mut self) -> Result<Directive<'a>, Error> {
        let mut directive = self.directive_head()?;
        let needs_semicolon = matches!(directive.name, "pragma" | "callprototype" | "calltargets");
        while !self.eat(";") {
            if self.peek() == "{" && (self.on_same_line() || directive.name == "section") {
                self.skip_tree("`{`")?;
                self.eat(";");
                break;
            }
            let continues = needs_semicolon
                || directive.name == "section"
                || self.on_same_line()
                || self.text[..self.end].ends_with(',')
                || self.end == self.text.len();
            if !continues {
                break;
            }
            self.skip_tree("the rest of a directive")?;
        }
        directive.span = self.span_from(directive.span.start);
        Ok(directive)
    }
}
