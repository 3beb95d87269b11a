//! Splits PTX text into tokens.

use crate::Span;

/// What sort of thing a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// An opcode, symbol, label or register: `ld`, `_Z1kv`, `$L__BB0_1`, `%r1`.
    Identifier,
    /// A word with a leading dot: `.entry`, `.u32`, `.shared::cta`, the `.x` of `%tid.x`.
    Directive,
    /// A number without its sign: `42`, `0xFFU`, `1.5e-3`, `0f3F800000`.
    Number,
    /// A string, with its quotes.
    String,
    /// One ASCII punctuation character.
    Punctuation,
    /// A string or block comment that is never closed.
    Unterminated,
    /// A character that has no place in PTX.
    Invalid,
}

/// One token of PTX text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// What sort of token this is.
    pub kind: TokenKind,
    /// The token as written.
    pub text: &'a str,
    /// Where it lies in the text.
    pub span: Span,
    /// Its line, counted from 1.
    pub line: u32,
}

/// The iterator that [`tokens`] returns.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    text: &'a str,
    position: usize,
    line: u32,
}

/// Splits `text` into tokens, passing over white space and comments.
///
/// It cannot fail: what is not PTX comes out as [`TokenKind::Invalid`] or
/// [`TokenKind::Unterminated`].
///
/// ```
/// let words: Vec<_> = aleator_ptx_syntax::tokens("ld.u32 %r1, [a+4]; // load")
///     .map(|token| token.text)
///     .collect();
/// assert_eq!(words, ["ld", ".u32", "%r1", ",", "[", "a", "+", "4", "]", ";"]);
/// ```
pub fn tokens(text: &str) -> Tokens<'_> {
    let position = if text.starts_with('\u{feff}') { 3 } else { 0 };
    Tokens {
        text,
        position,
        line: 1,
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

impl Tokens<'_> {
    /// The byte `ahead` places on, or NUL past the end.
    fn byte(&self, ahead: usize) -> u8 {
        let byte = self.text.as_bytes().get(self.position + ahead);
        byte.copied().unwrap_or(0)
    }

    fn at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    fn skip_while(&mut self, accept: impl Fn(u8) -> bool) {
        while !self.at_end() && accept(self.byte(0)) {
            self.position += 1;
        }
    }

    /// Stops at a token, at the end, or at a block comment that is never closed.
    fn skip_trivia(&mut self) {
        while !self.at_end() {
            match self.byte(0) {
                b'\n' => {
                    self.line = self.line.saturating_add(1);
                    self.position += 1;
                }
                0 | b' ' | b'\t' | b'\r' | 0x0b | 0x0c => self.position += 1,
                b'/' if self.byte(1) == b'/' => self.skip_while(|byte| byte != b'\n'),
                b'/' if self.byte(1) == b'*' => {
                    let Some((comment, _)) = self.text[self.position + 2..].split_once("*/") else {
                        return;
                    };
                    for _ in comment.matches('\n') {
                        self.line = self.line.saturating_add(1);
                    }
                    self.position += comment.len() + 4;
                }
                _ => return,
            }
        }
    }

    fn word(&mut self) {
        self.position += 1;
        self.skip_while(is_word);
    }

    fn number(&mut self) {
        let prefixed = self.byte(0) == b'0' && b"xXbBfFdD".contains(&self.byte(1));
        if !prefixed {
            self.skip_while(|byte| byte.is_ascii_digit() || byte == b'.');
            if matches!(self.byte(0), b'e' | b'E') && matches!(self.byte(1), b'+' | b'-') {
                self.position += 2;
            }
        }
        self.skip_while(is_word);
    }

    fn string(&mut self) -> TokenKind {
        self.position += 1;
        loop {
            self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match self.byte(0) {
                b'"' => {
                    self.position += 1;
                    return TokenKind::String;
                }
                b'\\' if matches!(self.byte(1), b'"' | b'\\') => self.position += 2,
                b'\\' => self.position += 1,
                _ => return TokenKind::Unterminated,
            }
        }
    }

    fn scan(&mut self) -> TokenKind {
        match (self.byte(0), self.byte(1)) {
            (b'0'..=b'9', _) => {
                self.number();
                TokenKind::Number
            }
            (first, second) if is_word(first) || (first == b'%' && is_word(second)) => {
                self.word();
                TokenKind::Identifier
            }
            (b'.', second) if is_word(second) => {
                self.word();
                while self.byte(0) == b':' && self.byte(1) == b':' && is_word(self.byte(2)) {
                    self.position += 2;
                    self.word();
                }
                TokenKind::Directive
            }
            (b'"', _) => self.string(),
            (b'/', b'*') => {
                self.position = self.text.len();
                TokenKind::Unterminated
            }
            (first, _) if first.is_ascii_punctuation() => {
                self.position += 1;
                TokenKind::Punctuation
            }
            _ => {
                self.position += 1;
                self.skip_while(|byte| byte & 0xc0 == 0x80);
                TokenKind::Invalid
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_trivia();
        if self.at_end() {
            return None;
        }
        let start = self.position;
        let kind = self.scan();
        let span = start..self.position;
        Some(Token {
            kind,
            text: &self.text[span.clone()],
            span,
            line: self.line,
        })
    }
}

impl std::iter::FusedIterator for Tokens<'_> {}
