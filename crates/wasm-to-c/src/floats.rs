//! The instructions on floats. They travel as their bits, and are C's doubles only within one step.

use crate::expression::{atom, call, constant, Expression, Width, Width::Narrow, Width::Wide};
use wasmparser::{Operator, Operator::*};

/// The value of a float's bits. It has the float's width, though C takes it for a double.
fn real(bits: Expression) -> Expression {
    let width = bits.width;
    call(&format!("Real{width}"), &[bits], width)
}

fn bits(real: Expression, width: Width) -> Expression {
    call(&format!("Bits{width}"), &[real], width)
}

fn sign_bit(width: Width) -> Expression {
    constant(width, 1 << (width.bits() - 1))
}

fn magnitude(a: Expression) -> Expression {
    let mask = constant(a.width, u64::MAX >> (65 - a.width.bits()));
    a.arithmetic("&", mask)
}

fn negative(a: Expression) -> Expression {
    let sign = sign_bit(a.width);
    a.arithmetic("^", sign)
}

fn flag(is_set: bool) -> Expression {
    constant(Narrow, is_set.into())
}

pub fn unary(operator: &Operator<'_>, a: Expression) -> Option<Expression> {
    let width = a.width;
    let round = |a: Expression, mode: i32| {
        let mode = atom(mode.to_string(), Narrow, Vec::new());
        bits(call("Round", &[real(a), mode], width), width)
    };
    // A compiler guards the conversions that would trap, so they may saturate too.
    let saturate = |a: Expression, to: Width, is_signed: bool| {
        let digits = constant(Narrow, to.bits() - u64::from(is_signed));
        call("Saturate", &[real(a), digits, flag(is_signed)], Wide).convert(to)
    };
    Some(match operator {
        F32Abs | F64Abs => magnitude(a),
        F32Neg | F64Neg => negative(a),
        F32Sqrt | F64Sqrt => bits(call("Root", &[real(a)], width), width),
        F32Floor | F64Floor => round(a, -1),
        F32Trunc | F64Trunc => round(a, 0),
        F32Ceil | F64Ceil => round(a, 1),
        F32Nearest | F64Nearest => round(a, 2),
        F32DemoteF64 => bits(real(a), Narrow),
        F64PromoteF32 => bits(real(a), Wide),
        I32TruncF32S | I32TruncF64S | I32TruncSatF32S | I32TruncSatF64S => {
            saturate(a, Narrow, true)
        }
        I32TruncF32U | I32TruncF64U | I32TruncSatF32U | I32TruncSatF64U => {
            saturate(a, Narrow, false)
        }
        I64TruncF32S | I64TruncF64S | I64TruncSatF32S | I64TruncSatF64S => saturate(a, Wide, true),
        I64TruncF32U | I64TruncF64U | I64TruncSatF32U | I64TruncSatF64U => saturate(a, Wide, false),
        F32ConvertI32S => bits(a.signed(), Narrow),
        F32ConvertI32U => bits(a, Narrow),
        F32ConvertI64S => bits(call("Sticky", &[a, flag(true)], Wide), Narrow),
        F32ConvertI64U => bits(call("Sticky", &[a, flag(false)], Wide), Narrow),
        F64ConvertI32S | F64ConvertI64S => bits(a.signed().cast("double"), Wide),
        F64ConvertI32U => bits(a, Wide),
        F64ConvertI64U => bits(call("Unsigned", &[a], Wide), Wide),
        _ => return None,
    })
}

pub fn binary(operator: &Operator<'_>, a: Expression, b: Expression) -> Option<Expression> {
    let width = a.width;
    let least =
        |a: Expression, b: Expression| bits(call("Least", &[real(a), real(b)], width), width);
    Some(match operator {
        F32Add | F64Add => bits(real(a).arithmetic("+", real(b)), width),
        F32Sub | F64Sub => bits(real(a).arithmetic("-", real(b)), width),
        F32Mul | F64Mul => bits(real(a).arithmetic("*", real(b)), width),
        F32Div | F64Div => bits(real(a).arithmetic("/", real(b)), width),
        F32Min | F64Min => least(a, b),
        F32Max | F64Max => negative(least(negative(a), negative(b))),
        F32Copysign | F64Copysign => {
            magnitude(a).arithmetic("|", b.arithmetic("&", sign_bit(width)))
        }
        F32Eq | F64Eq => real(a).compare_unordered("==", real(b)),
        F32Ne | F64Ne => real(a).compare_unordered("!=", real(b)),
        F32Lt | F64Lt => real(a).compare_unordered("<", real(b)),
        F32Gt | F64Gt => real(a).compare_unordered(">", real(b)),
        F32Le | F64Le => real(a).compare_unordered("<=", real(b)),
        F32Ge | F64Ge => real(a).compare_unordered(">=", real(b)),
        _ => return None,
    })
}
