//! Every number that trades what is found against time, or against false formulas.
//!
//! After a change, run `cargo bench -p grundy-guess --bench first_try`.

/// Which rows are used.
pub mod table {
    /// A parameter with no more values than this is a kind of position, not a size.
    pub const FEW_VALUES: usize = 6;
    /// More rows than this slow the families down, and tell them nothing new. The rest only confirm.
    pub const MOST_FITTED: usize = 60_000;
}

/// When a table bears a formula out.
pub mod evidence {
    /// A formula must not overflow for arguments of this many bits, which is past 10¹⁸.
    pub const SAFE_BITS: u32 = 60;
    /// With fewer rows, too few can be held back to test anything.
    pub const LEAST_ROWS: usize = 16;
    /// With nothing found, a table of fewer rows is called too short.
    pub const AMPLE_ROWS: usize = 50;
    /// So few formulas are this short that one which fits is no accident, however dull the table.
    pub const TRIVIAL_BITS: f64 = 24.0;
    /// Any other must save this much on the best that plain compression does.
    pub const MARGIN_BITS: f64 = 16.0;
    /// A formula that is at most this much longer than the shortest is its rival.
    pub const RIVAL_BITS: f64 = 8.0;
    /// Each rival is tried at many points, and the later ones mostly repeat the first.
    pub const MOST_RIVALS: usize = 6;
    /// A clause that is used only within this share of the table's start is a base case.
    pub const START: i64 = 6;
}

/// Where two formulas are compared beyond the table.
pub mod rivals {
    /// How much the table is stretched, and at how many points. A recurrence is slow far out.
    pub const PROBES: [(i64, usize); 7] =
        [(2, 400), (3, 400), (5, 400), (16, 200), (300, 30), (1 << 20, 3), (1 << 36, 3)];
    /// With one parameter, every point is tried up to this many times the table's end, and this many at most.
    pub const SCAN: (i64, usize) = (9, 20_000);
}

/// What is said without a formula.
pub mod facts {
    /// A dependence on a longer expression than these would tell a person nothing.
    pub const EXPRESSIONS_TRIED: usize = 3000;
    /// A dependence is worth telling if so many rows, with other values than the commonest, repeat an earlier one.
    pub const LEAST_REPEATS: usize = 12;
    /// Residues are tried by these. A larger modulus has too many cases to read.
    pub const MODULI: [i64; 3] = [2, 3, 4];
    /// So many first values of each parameter are tried, as the small cases are the simple ones.
    pub const FIRST_SLICES: usize = 3;
    /// Lists up to this length are tried apart.
    pub const LONGEST_SLICE: usize = 3;
    /// The report has to fit a screen.
    pub const MOST_SLICES_TOLD: usize = 4;
}

/// What a formula costs.
pub mod length {
    /// A loop is harder to prove and slower to run than a closed form of the same length.
    pub const LOOP_BITS: f64 = 12.0;
}

/// Periods.
pub mod period {
    /// Every period up to this is tried. A longer one is found only if all residues share its step.
    pub const SHORT: usize = 128;
}

/// Points where a formula does not hold.
pub mod exceptions {
    /// With more exceptions, a formula is only a list.
    pub const MOST: usize = 6;
}

/// Beatty sequences.
pub mod beatty {
    /// A statement with a larger gap between the heaps would make it a parameter, which is tried too.
    pub const LARGEST_GAP: i64 = 12;
    /// Each number under the root is tried with each denominator, and larger ones fit by chance.
    pub const LARGEST_RADICAND: i64 = 40;
    /// The root of a quadratic equation with small coefficients has a small denominator.
    pub const LARGEST_DENOMINATOR: i64 = 6;
    /// The later terms are left for the check.
    pub const MOST_TERMS: usize = 2000;
}

/// Cases by a parameter.
pub mod cases {
    /// Each residue is solved apart, and needs rows of its own.
    pub const LONGEST_PERIOD: i64 = 12;
    /// After more values than this, a parameter may only seem to stop mattering: the table's other
    /// parameters may be too small to feel it.
    pub const LONGEST_PREPERIOD: i64 = 4;
}

/// Changes of variable.
pub mod composition {
    /// Each inner expression costs a pass over the rows.
    pub const EXPRESSIONS_TRIED: usize = 4000;
    /// Each table that is left costs a quick search.
    pub const TABLES_SOLVED: usize = 6;
    /// The later rows are left for the check.
    pub const ROWS_READ: usize = 20_000;
    /// Any formula fits a table with fewer rows.
    pub const LEAST_DISTINCT: usize = 12;
}

/// Recurrences on digits.
pub mod digits {
    /// Statements use no larger base, and a table has too few of its digits.
    pub const LARGEST_BASE: i64 = 10;
    /// Nobody could prove a recurrence with more subsequences.
    pub const MOST_SUBSEQUENCES: usize = 12;
    /// A relation needs this many more points than it has weights to choose.
    pub const SPARE_POINTS: usize = 5;
    /// One with a weight beyond ±1 on a value needs this many more different equations than it has weights.
    pub const SPARE_EQUATIONS: usize = 2;
    /// How far along each axis a relation is fitted, by the number of parameters.
    pub const REACH: [i64; 3] = [600, 24, 8];
    /// A larger weight is a fraction in disguise, or chance.
    pub const LARGEST_WEIGHT: u64 = 200;
}

/// Linear recurrences.
pub mod linear {
    /// A recurrence is followed this far, to see that it rises.
    pub const CEILING_BITS: u32 = 100;
    /// A recurrence that needs more terms to get there is no geometric one.
    pub const MOST_TERMS: usize = 2000;
    /// To get there in time, each term must be more than this many times the one before.
    pub const LEAST_RATE: f64 = 1.02;
    /// At that rate, so many terms are enough for it to double.
    pub const LONGEST_DOUBLING: usize = 36;
    /// Each pair of lags is tried, so the work grows with its square.
    pub const LONGEST_LAG: usize = 12;
    /// So many sequences may take turns. With more, each has too few terms.
    pub const LARGEST_MODULUS: usize = 4;
}

/// Powers of two.
pub mod logarithm {
    /// Values below this are small enough for the other families.
    pub const LEAST_LARGEST: i64 = 16;
}

/// Quadratic boundaries. Every combination of weights is tried, so they are kept small.
pub mod quadratic {
    /// For a square or a product of the parameters.
    pub const LARGEST_SQUARE_WEIGHT: i64 = 6;
    /// For a parameter itself.
    pub const LARGEST_LINEAR_WEIGHT: i64 = 4;
    /// The constant is solved for, so it may be larger. Beyond this it fits by chance.
    pub const LARGEST_CONSTANT: i64 = 20;
    /// Keeps the search in 64 bits.
    pub const LARGEST_PARAMETER: i64 = 1 << 24;
}

/// Blocks of positions.
pub mod blocks {
    /// A table has too few blocks of a larger size.
    pub const LARGEST: i64 = 8;
    /// With no more values than this, the blocks are only cases.
    pub const LEAST_DISTINCT: usize = 4;
}

/// Regions between straight lines.
pub mod regions {
    /// The largest weight of a parameter, with two parameters and with three. Each pair of lines is tried.
    pub const LARGEST_WEIGHTS: [i64; 2] = [4, 1];
    /// So many of the smallest rows are fitted, and the rest are left for the check.
    pub const MOST_ROWS: usize = 700;
    /// More regions than this are only a list.
    pub const MOST_REGIONS: usize = 4;
    /// So few rows are named one by one, as lines through them would be chance.
    pub const MOST_POINTS: usize = 2;
    /// The positions with no number above one of these may have a rule of their own.
    pub const CORNERS: [i64; 2] = [1, 2];
}

/// Recurrences whose index is an expression.
pub mod recursion {
    /// From here, a recurrence has to take long strides. One whose steps do not grow with n is a period
    /// in disguise, and would never end in emitted code.
    pub const PACE_TEST: i128 = 1 << 28;
    /// Steps of about √n are this long there.
    pub const LEAST_STRIDE: i128 = 1 << 12;
}

/// Runs of values.
pub mod runs {
    /// The later runs are left for the check.
    pub const MOST_RUNS: usize = 400;
    /// So many polynomials may take turns. With more, each has too few starts.
    pub const LARGEST_MODULUS: usize = 4;
    /// So many starts may come before the pattern, as small cases often differ.
    pub const MOST_IRREGULAR: usize = 6;
}

/// Periods that a parameter sets.
pub mod slices {
    /// A period is a sum of a few moves, so its weights are small. Each combination is tried.
    pub const WEIGHTS: std::ops::RangeInclusive<i64> = 0..=4;
    /// The same holds for its constant.
    pub const CONSTANTS: std::ops::RangeInclusive<i64> = -2..=4;
    /// A multiple of any constant period up to 6.
    pub const CONSTANT_PERIODS: [i64; 3] = [4, 5, 6];
    /// A period must be tested by this share of the rows.
    pub const LEAST_TESTED: usize = 10;
}

/// The search for expressions.
pub mod search {
    /// So many rows that refute a candidate go into the next sample, which stays mostly random.
    pub const REFUTATIONS_KEPT: usize = 6;
    /// What is longer than this may be a patchwork that a larger round replaces.
    pub const SHORT_BITS: f64 = 72.0;
}

/// The rows on which terms are compared.
pub mod sample {
    /// Of a larger table, only this many of the smallest rows are drawn from, as their products fit.
    pub const DRAWN_FROM: usize = 8000;
    /// Every term keeps its values on this many rows, which tell most terms apart in little memory.
    pub const HEAD: usize = 32;
    /// Edges and diagonals often have cases of their own, which random rows would miss.
    pub const ON_EACH_EDGE: usize = 12;
}

/// The terms that are enumerated.
pub mod pool {
    /// Only this many keep all their values, and so can be operands. That bounds the memory.
    pub const MOST_OPERANDS: usize = 24_000;
    /// So many leaves get one more operator even where the pool is full.
    pub const LEAVES_EXTENDED: usize = 8_000;
    /// Ends the enumeration on a sample where no new term is left to find.
    pub const LARGEST_SIZE: usize = 30;
    /// Bounds the work on a sample where most terms are alike.
    pub const TRIES_PER_TERM: usize = 5;
}

/// The terms that are right on a part of the sample.
pub mod clues {
    /// A larger term has to be right on a sixteenth of the sample to be kept as an answer.
    pub const SMALL_SIZE: usize = 8;
    /// A narrower term may be this much larger than the one whose place it takes.
    pub const SIZE_FOR_WIDTH: usize = 6;
    /// Only this many terms are tried as indices, as each costs a look-up for each row.
    pub const INDEX_TERMS: usize = 300_000;
    /// An index is tried on this many rows before it is on all, as most fail at once.
    pub const FIRST_LOOK: usize = 64;
}

/// Two terms under one more operator.
pub mod join {
    /// So many values leave few terms in each leaf of the trie.
    pub const TRIE_DEPTH: usize = 5;
    /// One side is among this many, which keeps the work linear in the pool.
    pub const SMALL_TERMS: usize = 1500;
    /// Bounds the time, in operations for each term of the pool.
    pub const WORK_PER_TERM: usize = 150;
    /// The first ones are the shortest, and each is then checked on the whole table.
    pub const MOST_FOUND: usize = 8;
}

/// Lists of cases.
pub mod tree {
    /// How many rules are tried at each place of a list, which is as long as this and one more.
    pub const WIDTHS: [usize; 4] = [6, 3, 2, 1];
    /// Under a root, only the best rule is tried at each place, as there are many roots.
    pub const GREEDY: [usize; 3] = [1, 1, 1];
    /// The test at the root is among this many, as each costs two lists.
    pub const ROOTS: usize = 300;
    /// Those lists draw on this many clues, the shortest.
    pub const CLUES_UNDER_A_ROOT: usize = 120_000;
    /// Bounds the time, in clues looked at for each term of the pool.
    pub const WORK_PER_TERM: usize = 1800;
    /// Puts a rule that completes a list ahead of any other.
    pub const COMPLETION_MERIT: f64 = 10_000.0;
    /// Each is then checked on the whole table.
    pub const LISTS_KEPT: usize = 6;
}

/// Folds of lists. After a change, run `cargo bench -p grundy-prove --bench lists`.
pub mod lists {
    /// How far a search of one effort goes.
    pub struct Reach {
        /// The largest size of a column.
        pub size: usize,
        /// Bounds the memory, as each keeps its items.
        pub views: usize,
        /// Likewise for the columns.
        pub columns: usize,
        /// How many expressions are built on the columns.
        pub terms: usize,
        /// Whether no remainder is set against a size, where the answers say who wins.
        pub is_plain: bool,
        /// How many remainders of a score are searched.
        pub remainders: usize,
        /// How many samples are tried, each with the rows that refuted the formulas before.
        pub rounds: usize,
        /// It is still made after a lesser one has found a formula of more bits than this.
        pub wanted_above: f64,
    }

    pub const REACHES: [Reach; 3] = [
        Reach {
            size: 6,
            views: 100,
            columns: 800,
            terms: 3000,
            is_plain: true,
            remainders: 2,
            rounds: 5,
            wanted_above: 0.0,
        },
        Reach {
            size: 9,
            views: 800,
            columns: 12_000,
            terms: 40_000,
            is_plain: true,
            remainders: 2,
            rounds: 3,
            wanted_above: 30.0,
        },
        Reach {
            size: 11,
            views: 2500,
            columns: 36_000,
            terms: 200_000,
            is_plain: false,
            remainders: 2,
            rounds: 2,
            wanted_above: 110.0,
        },
    ];
    /// About how many nanoseconds it takes to make a column, and to build and try a term.
    pub const COLUMN_STEPS: u64 = 12_000;
    pub const TERM_STEPS: u64 = 1_500;
    /// A formula counts as a bit longer for each so many characters.
    pub const CHARACTERS_TO_A_BIT: f64 = 5.0;
    /// A case must show in inputs of at most this share of the table's reach, or of at most this size.
    pub const INNER_PART: (f64, u64) = (0.6, 5);
    /// Bounds the work where most views are alike.
    pub const TRIES_PER_VIEW: usize = 3;
    /// A column is compared with so many of its twins.
    pub const MOST_TWINS: usize = 3;
    /// A string is asked only for its commonest letters.
    pub const MOST_LETTERS: usize = 6;
    /// With these two bounds on a row of the sample, every sum of a view fits in 30 bits.
    pub const LARGEST_ITEM: u64 = 1 << 20;
    pub const LONGEST_INPUT: usize = 120;
    /// The smallest rows are in every sample, as they often have cases of their own.
    pub const SMALLEST_DRAWN: usize = 40;
    /// What is longer is a patchwork, and no editorial would print it.
    pub const LONGEST_BITS: f64 = 150.0;
    /// A case that none of the smallest rows has needs this many others.
    pub const LEAST_SUPPORT: usize = 12;
    /// On shorter lists, too many formulas agree.
    pub const LEAST_LENGTH: usize = 4;
    /// A formula that is at most this much longer than the shortest is its rival.
    pub const RIVAL_BITS: f64 = 4.0;
}

/// Scores as sums of columns.
pub mod sums {
    /// So many sums are kept for each number of columns.
    pub const BEAM: usize = 4;
    /// An editorial has no longer sum.
    pub const MOST_COLUMNS: usize = 3;
    /// A larger weight is chance.
    pub const LARGEST_WEIGHT: i64 = 12;
    /// Each column up to this size is also tried alone, as least squares is misled by a large remainder.
    pub const SMALL_SIZE: usize = 5;
}

/// A few columns that the answer depends on alone.
pub mod focus {
    /// They are among so many, for each number of them.
    pub const FIRST_COLUMNS: [usize; 3] = [2_000, 120, 30];
    /// Their values take at most one in so many of the rows to repeat.
    pub const ROWS_FOR_A_KEY: usize = 3;
}

/// Two or three tests whose parities add up.
pub mod parity {
    /// Of three, the two smaller are among so many tests.
    pub const SMALL_TESTS: [usize; 2] = [24, 8_000];
}

/// How many terms each round of a search for expressions builds.
pub mod terms {
    /// For one of many parts of a table, so it takes milliseconds.
    pub const QUICK: [usize; 1] = [1500];
    /// The small rounds find rows that refute the easy mistakes, before the large one.
    pub const USUAL: [usize; 3] = [2000, 2000, 30_000];
    /// Few operators, so few terms reach far.
    pub const PLAIN: [usize; 2] = [500, 8000];
    /// Most formulas of games need no bit operation, and without those the terms reach further.
    pub const ARITHMETIC: [usize; 2] = [2000, 25_000];
    /// For a first look, with half the memory.
    pub const BRIEF: [usize; 2] = [2000, 16_000];
    /// These formulas are short, and their operators slow.
    pub const PRIMES: [usize; 2] = [500, 5000];
    /// Likewise.
    pub const FIBONACCI: [usize; 1] = [3000];
    /// It sets the time of giving up, which has to stay under four seconds.
    pub const BROAD: [usize; 3] = [2000, 20_000, 280_000];
    /// It takes as long as `BROAD`.
    pub const DEEP: [usize; 2] = [5000, 220_000];
}
