//! Affine expressions, maps and integer sets.

use hashbrown::HashMap;
use marlstone_ir::{
    Result,
    affine::{AffineConstraint, AffineExpr, AffineMap, AffineOperator, IntegerSet},
};

use crate::{Delimiter, ParseLists, Parser, Token, lexer::integer_value, parser::MAX_DEPTH};

/// The dimensions and symbols that a map or set declares.
#[derive(Default)]
struct Variables<'s> {
    by_name: HashMap<&'s str, AffineExpr>,
    dimensions: usize,
    symbols: usize,
}

/// The state of one expression.
struct Expression<'l, 's, 'c> {
    leaf: &'l mut dyn FnMut(&mut Parser<'s, 'c>) -> Result<Option<AffineExpr>>,
    /// A chain of operators makes a tree as deep as it is long.
    operators: usize,
}

impl<'s, 'c> Parser<'s, 'c> {
    /// Reads an affine expression. `leaf` is asked first wherever an operand may start, and reads a variable if one does.
    pub fn parse_affine_expr(
        &mut self,
        leaf: &mut dyn FnMut(&mut Self) -> Result<Option<AffineExpr>>,
    ) -> Result<AffineExpr> {
        Expression { leaf, operators: 0 }.sum(self, true)
    }

    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn parse_affine_map(&mut self) -> Result<AffineMap> {
        let (start, variables) = (self.offset(), self.parse_affine_variables()?);
        if self.at(Token::Colon) {
            self.parse_constraints(&variables)?;
            return Err(self.error_at(start, "expected an affine map, found an integer set"));
        }
        self.parse_results(&variables)
    }

    /// Reads `(d0)[s0] : (d0 >= s0)`.
    pub fn parse_integer_set(&mut self) -> Result<IntegerSet> {
        let (start, variables) = (self.offset(), self.parse_affine_variables()?);
        if self.at(Token::Arrow) {
            self.parse_results(&variables)?;
            return Err(self.error_at(start, "expected an integer set, found an affine map"));
        }
        self.parse_constraints(&variables)
    }

    fn parse_results(&mut self, variables: &Variables<'s>) -> Result<AffineMap> {
        self.expect(Token::Arrow)?;
        let results = self.delimited(Delimiter::Paren, |parser| parser.parse_over(variables))?;
        Ok(AffineMap::new(variables.dimensions, variables.symbols, results))
    }

    fn parse_constraints(&mut self, variables: &Variables<'s>) -> Result<IntegerSet> {
        self.expect(Token::Colon)?;
        let mut constraints = self.delimited(Delimiter::Paren, |parser| parser.parse_constraint(variables))?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint::zero(AffineExpr::constant(0)));
        }
        Ok(IntegerSet::new(variables.dimensions, variables.symbols, constraints))
    }

    fn parse_affine_variables(&mut self) -> Result<Variables<'s>> {
        let mut by_name = HashMap::new();
        let mut declare = |parser: &mut Self, count: &mut usize, variable: fn(usize) -> AffineExpr| {
            if !parser.at(Token::BareIdentifier) {
                return Err(parser.unexpected("the name of a dimension or symbol"));
            }
            if by_name.insert(parser.text(), variable(*count)).is_some() {
                return Err(parser.error(format_args!("`{}` is declared twice", parser.text())));
            }
            *count += 1;
            parser.advance();
            Ok(())
        };
        let (mut dimensions, mut symbols) = (0, 0);
        self.delimited(Delimiter::Paren, |parser| declare(parser, &mut dimensions, AffineExpr::dimension))?;
        self.optionally_delimited(Delimiter::Square, |parser| declare(parser, &mut symbols, AffineExpr::symbol))?;
        Ok(Variables { by_name, dimensions, symbols })
    }

    fn parse_over(&mut self, variables: &Variables<'s>) -> Result<AffineExpr> {
        self.parse_affine_expr(&mut |parser| {
            let variable = variables.by_name.get(parser.text()).cloned();
            Ok(variable.filter(|_| parser.eat(Token::BareIdentifier)))
        })
    }

    fn parse_constraint(&mut self, variables: &Variables<'s>) -> Result<AffineConstraint> {
        let lhs = self.parse_over(variables)?;
        let relation = self.token();
        if !(matches!(relation, Token::Greater | Token::Less | Token::Equal)
            && self.eat(relation)
            && self.eat(Token::Equal))
        {
            return Err(self.expected("`>=`, `<=` or `==`"));
        }
        let rhs = self.parse_over(variables)?;
        Ok(match relation {
            Token::Greater => AffineConstraint::non_negative(lhs - rhs),
            Token::Less => AffineConstraint::non_negative(rhs - lhs),
            _ => AffineConstraint::zero(lhs - rhs),
        })
    }
}

impl<'s, 'c> Expression<'_, 's, 'c> {
    fn sum(&mut self, parser: &mut Parser<'s, 'c>, is_outermost: bool) -> Result<AffineExpr> {
        let mut sum = self.product(parser)?;
        while let sign @ (Token::Plus | Token::Minus) = parser.token() {
            // A sum of any length is followed by loops, so only each of its terms is limited.
            if is_outermost {
                self.operators = 0;
            }
            self.take_operator(parser)?;
            let term = self.product(parser)?;
            sum = if sign == Token::Plus { sum + term } else { sum - term };
        }
        Ok(sum)
    }

    fn product(&mut self, parser: &mut Parser<'s, 'c>) -> Result<AffineExpr> {
        let mut product = self.operand(parser)?;
        loop {
            let (start, name) = (parser.offset(), parser.text());
            let operator = match name {
                "*" => AffineOperator::Multiply,
                "floordiv" => AffineOperator::FloorDivide,
                "ceildiv" => AffineOperator::CeilDivide,
                "mod" => AffineOperator::Modulo,
                _ => return Ok(product),
            };
            self.take_operator(parser)?;
            let factor = self.operand(parser)?;
            if !(factor.is_symbolic_or_constant() || name == "*" && product.is_symbolic_or_constant()) {
                let side = if name == "*" { "one side" } else { "the right side" };
                return Err(
                    parser.error_at(start, format_args!("not affine: {side} of `{name}` must be free of dimensions"))
                );
            }
            product = AffineExpr::binary(operator, product, factor);
        }
    }

    fn operand(&mut self, parser: &mut Parser<'s, 'c>) -> Result<AffineExpr> {
        if let Some(variable) = (self.leaf)(parser)? {
            return Ok(variable);
        }
        match parser.token() {
            Token::Integer => {
                let value = integer_value(parser.text()).and_then(|value| i64::try_from(value).ok());
                let value = value.ok_or_else(|| parser.error("the constant does not fit in an index"))?;
                parser.advance();
                Ok(AffineExpr::constant(value))
            }
            Token::LeftParen => {
                parser.nested(|parser| parser.enclosed(Delimiter::Paren, |parser| self.sum(parser, false)))
            }
            Token::Minus => {
                parser.advance();
                // The least number is printed, and so must be read, though its magnitude does not fit.
                if parser.at(Token::Integer) && integer_value(parser.text()) == Some(i64::MIN.unsigned_abs()) {
                    parser.advance();
                    return Ok(AffineExpr::constant(i64::MIN));
                }
                Ok(parser.nested(|parser| self.operand(parser))? * AffineExpr::constant(-1))
            }
            Token::BareIdentifier => Err(parser.unexpected("a declared dimension or symbol")),
            _ => Err(parser.expected("an affine expression")),
        }
    }

    fn take_operator(&mut self, parser: &mut Parser<'s, 'c>) -> Result<()> {
        self.operators += 1;
        if self.operators > MAX_DEPTH {
            return Err(
                parser.error(format_args!("a term of the affine expression has more than {MAX_DEPTH} operators"))
            );
        }
        parser.advance();
        Ok(())
    }
}
