//! Variables, registers and parameters, with their initialisers.

use crate::cursor::Cursor;
use crate::{Element, Error, Linkage, MAX_NESTING, Space, TokenKind, Value, Variable};

pub(crate) fn space(directive: &str) -> Option<Space> {
    Some(match directive {
        ".reg" => Space::Reg,
        ".param" => Space::Param,
        ".local" => Space::Local,
        ".shared" => Space::Shared,
        ".global" => Space::Global,
        ".const" => Space::Const,
        _ => return None,
    })
}

fn element_size(ty: &str) -> Option<u64> {
    Some(match ty {
        "pred" | "b8" | "u8" | "s8" => 1,
        "b16" | "u16" | "s16" | "f16" | "bf16" => 2,
        "b32" | "u32" | "s32" | "f32" | "f16x2" | "bf16x2" => 4,
        "b64" | "u64" | "s64" | "f64" => 8,
        "b128" => 16,
        _ => return None,
    })
}

impl<'a> Cursor<'a> {
    pub fn linkage(&mut self) -> Linkage {
        let linkage = match self.peek() {
            ".extern" => Linkage::Extern,
            ".visible" => Linkage::Visible,
            ".weak" => Linkage::Weak,
            ".common" => Linkage::Common,
            _ => return Linkage::Internal,
        };
        self.advance();
        linkage
    }

    /// A declaration up to its semicolon. `start` is where its linking directive began.
    pub fn variables(
        &mut self,
        start: usize,
        linkage: Linkage,
    ) -> Result<Vec<Variable<'a>>, Error> {
        let template = self.attributes(linkage)?;
        let mut variables = self.separated(|cursor| cursor.declarator(template.clone()))?;
        self.expect(";", "`;` after a declaration")?;
        for variable in &mut variables {
            variable.span = self.span_from(start);
        }
        Ok(variables)
    }

    /// A parenthesised list of parameters, if one comes next.
    pub fn parameters(&mut self) -> Result<Vec<Variable<'a>>, Error> {
        if !self.eat("(") || self.eat(")") {
            return Ok(Vec::new());
        }
        let parameters = self.separated(|cursor| {
            let template = cursor.attributes(Linkage::Internal)?;
            cursor.declarator(template)
        })?;
        self.expect(")", "`)` after the parameters")?;
        Ok(parameters)
    }

    /// Everything before the name, as a variable that has none yet.
    fn attributes(&mut self, linkage: Linkage) -> Result<Variable<'a>, Error> {
        let (start, line) = (self.start(), self.line());
        let space = space(self.peek()).ok_or_else(|| self.unexpected("a state space"))?;
        self.advance();
        let (mut ty, mut alignment, mut vector, mut pointer) = ("", None, 1, false);
        while self.at(TokenKind::Directive) {
            match &self.advance()[1..] {
                "align" => {
                    let bytes = self.integer()?;
                    if !bytes.is_power_of_two() {
                        return Err(self.error(format!("alignment {bytes} is not a power of two")));
                    }
                    // After `.ptr` it describes what the parameter points to.
                    if !pointer {
                        alignment = Some(bytes);
                    }
                }
                "ptr" => pointer = true,
                "v2" => vector = 2,
                "v4" => vector = 4,
                "v8" => vector = 8,
                _ if self.peek() == "(" => self.skip_tree("`(`")?,
                word if element_size(ty).is_none() => ty = word,
                _ => {}
            }
        }
        if ty.is_empty() {
            return Err(self.unexpected("a type"));
        }
        let element_size = element_size(ty).unwrap_or(0);
        Ok(Variable {
            name: "",
            count: None,
            space,
            linkage,
            ty,
            element_size,
            vector,
            dimensions: Vec::new(),
            size: element_size * vector,
            alignment: alignment.unwrap_or((element_size * vector).max(1)),
            initializer: Vec::new(),
            span: start..start,
            line,
        })
    }

    fn declarator(&mut self, mut variable: Variable<'a>) -> Result<Variable<'a>, Error> {
        self.count_statement()?;
        variable.name = self.name()?;
        if self.eat("<") {
            variable.count = Some(self.integer()?);
            self.expect(">", "`>`")?;
        }
        while self.eat("[") {
            if variable.dimensions.len() == MAX_NESTING {
                return Err(Error::TooDeep { line: self.line() });
            }
            let extent = if self.peek() == "]" {
                0
            } else {
                self.integer_expression()?
            };
            self.count_item()?;
            variable.dimensions.push(extent);
            self.expect("]", "`]`")?;
        }
        if self.eat("=") {
            self.initializer(&mut variable)?;
        }
        variable.size = self.product(variable.size, &variable.dimensions)?;
        variable.span = self.span_from(variable.span.start);
        Ok(variable)
    }

    fn product(&self, first: u64, factors: &[u64]) -> Result<u64, Error> {
        let product = factors
            .iter()
            .try_fold(first, |total, n| total.checked_mul(*n));
        product.ok_or_else(|| self.error("the array's size does not fit in 64 bits"))
    }

    fn initializer(&mut self, variable: &mut Variable<'a>) -> Result<(), Error> {
        if variable.element_size == 0 {
            // Samplers and other opaque types have named fields, which mean nothing here.
            return self.skip_tree("an initialiser");
        }
        let mut extents = variable.dimensions.clone();
        if variable.vector > 1 {
            extents.push(variable.vector);
        }
        let given = self.elements(&extents, 0, &mut variable.initializer)?;
        variable.initializer.shrink_to_fit();
        if let Some(extent @ 0) = variable.dimensions.first_mut() {
            *extent = given;
        }
        Ok(())
    }

    /// Reads an array of shape `extents` whose first element is `base`, and returns the number of
    /// its outermost items.
    fn elements(
        &mut self,
        extents: &[u64],
        base: u64,
        out: &mut Vec<Element<'a>>,
    ) -> Result<u64, Error> {
        let Some((&extent, inner)) = extents.split_first() else {
            self.count_item()?;
            out.push(Element {
                index: base,
                value: self.value()?,
            });
            return Ok(1);
        };
        let stride = self.product(1, inner)?;
        self.expect("{", "`{` to open an array's initialiser")?;
        let mut given = 0;
        while !self.eat("}") {
            if given > 0 {
                self.expect(",", "`,` or `}` in an initialiser")?;
            }
            let first = base.checked_add(self.product(given, &[stride])?);
            let fits = stride > 0 && (extent == 0 || given < extent);
            let first = first.filter(|_| fits);
            let first = first.ok_or_else(|| self.error("more initialisers than elements"))?;
            self.nested(|cursor| cursor.elements(inner, first, out))?;
            given += 1;
        }
        Ok(given)
    }

    fn value(&mut self) -> Result<Value<'a>, Error> {
        if !self.at(TokenKind::Number) || self.peek_second() != "(" {
            return self.unmasked_value(None);
        }
        let mask = self.integer()?;
        let byte = (0..8).find(|byte| mask == 0xff << (8 * byte));
        let byte = byte.ok_or_else(|| self.error("a mask must select exactly one byte"))?;
        self.advance();
        let value = self.unmasked_value(Some(byte))?;
        self.expect(")", "`)`")?;
        Ok(value)
    }

    fn unmasked_value(&mut self, byte: Option<u8>) -> Result<Value<'a>, Error> {
        if !self.at(TokenKind::Identifier) || self.peek() == "WARP_SZ" {
            return Ok(Value::Constant(match byte {
                Some(byte) => {
                    crate::Constant::Integer(self.integer_expression()? >> (8 * byte) & 0xff)
                }
                None => self.constant()?,
            }));
        }
        let mut name = self.advance();
        let generic = name == "generic" && self.eat("(");
        if generic {
            name = self.name()?;
            self.expect(")", "`)`")?;
        }
        Ok(Value::Address {
            name,
            offset: self.offset()?,
            generic,
            byte,
        })
    }
}
