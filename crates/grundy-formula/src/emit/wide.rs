//! Signed numbers of 128 bits for C++. A 32-bit compiler has no such type, so it gets a `struct`.

const START: &str = "#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 WIDE;
inline U64 LOW(WIDE x) { return (U64)x; }
inline U64 HIGH(WIDE x) { return (U64)(x >> 64); }
#else
// A 32-bit compiler has no such type.
struct WIDE {
    U64 high, low;
    WIDE(U64 upper, U64 lower) : high(upper), low(lower) {}
    template <class Number> WIDE(Number x) : high(x > 0 || x == 0 ? 0 : ~0ULL), low(x) {}
    friend U64 LOW(WIDE x) { return x.low; }
    friend U64 HIGH(WIDE x) { return x.high; }
    friend WIDE operator+(WIDE x, WIDE y) { return WIDE(x.high + y.high + (x.low + y.low < x.low), x.low + y.low); }
    friend WIDE operator-(WIDE x, WIDE y) { return WIDE(x.high - y.high - (x.low < y.low), x.low - y.low); }
    friend bool operator<(WIDE x, WIDE y) { return x.high == y.high ? x.low < y.low : (long long)x.high < (long long)y.high; }
";

/// Each with the signs in the code that call for it. Emitted code divides no negative number.
const OPERATORS: [(&[&str], &str); 10] = [
    (&[" > "], "friend bool operator>(WIDE x, WIDE y) { return y < x; }"),
    (&[" <= "], "friend bool operator<=(WIDE x, WIDE y) { return !(y < x); }"),
    (&[" >= "], "friend bool operator>=(WIDE x, WIDE y) { return !(x < y); }"),
    (&[" == "], "friend bool operator==(WIDE x, WIDE y) { return x.high == y.high && x.low == y.low; }"),
    (&[" != "], "friend bool operator!=(WIDE x, WIDE y) { return x.high != y.high || x.low != y.low; }"),
    (&[" ^ "], "friend WIDE operator^(WIDE x, WIDE y) { return WIDE(x.high ^ y.high, x.low ^ y.low); }"),
    (&[" & "], "friend WIDE operator&(WIDE x, WIDE y) { return WIDE(x.high & y.high, x.low & y.low); }"),
    (&[" | "], "friend WIDE operator|(WIDE x, WIDE y) { return WIDE(x.high | y.high, x.low | y.low); }"),
    (
        &[" * ", " / ", " % "],
        "friend WIDE operator*(WIDE x, WIDE y) {
        U64 xl = (unsigned)x.low, xh = x.low >> 32, yl = (unsigned)y.low, yh = y.low >> 32;
        U64 inner = xh * yl + (xl * yl >> 32), outer = xl * yh + (unsigned)inner;
        return WIDE(x.high * y.low + x.low * y.high + xh * yh + (inner >> 32) + (outer >> 32), x.low * y.low);
    }",
    ),
    (
        &[" / ", " % "],
        "friend WIDE operator/(WIDE x, WIDE y) {
        if (x < y) return 0;
        if (!x.high) return x.low / y.low;
        WIDE quotient = x - y < y ? WIDE(0) : x / (y + y) * 2;
        return x - quotient * y < y ? quotient : quotient + 1;
    }
    friend WIDE operator%(WIDE x, WIDE y) { return x - x / y * y; }",
    ),
];

/// The type and the functions that give its halves, under these names, with what `code` may need.
pub fn source([wide, low, high]: &[String; 3], code: &str) -> String {
    let needed = OPERATORS.iter().filter(|(signs, _)| signs.iter().any(|sign| code.contains(sign)));
    let operators: String = needed.map(|(_, operator)| format!("    {operator}\n")).collect();
    let text = format!("{START}{operators}}};\n#endif");
    let words = text.split_inclusive(|sign: char| !sign.is_ascii_alphanumeric());
    let named = |piece: &str| {
        let blanks =
            [("WIDE", &**wide), ("LOW", low), ("HIGH", high), ("U64", "unsigned long long")];
        let filled = blanks
            .iter()
            .find_map(|(blank, name)| Some(format!("{name}{}", piece.strip_prefix(blank)?)));
        filled.unwrap_or_else(|| piece.to_owned())
    };
    words.map(named).collect()
}
