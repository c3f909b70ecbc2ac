// The words of the rule language, for colours, completion and the reference.

/** A word as it is used, and what it means. */
export type Word = [usage: string, meaning: string];

export const KEYWORDS: Word[] = [
  ["given", "names the input"],
  ["start", "the first position"],
  ["where", "which positions exist"],
  ["for", "a move for each value"],
  ["in", "a member of a set"],
  ["if", "a condition"],
  ["then", "the value if it holds"],
  ["else", "the value if it fails"],
  ["or", "another option, or either"],
  ["and", "both"],
  ["not", "the opposite"],
  ["nothing", "no position is left"],
  ["gain", "points for the mover"],
  ["misere", "who cannot move wins"],
  ["loopy", "endless play is a draw"],
  ["signed", "numbers may be negative"],
  ["mover", "the player to move"],
  ["wins", "an ending"],
  ["loses", "an ending"],
  ["draw", "an ending"],
];

export const DOMAINS: Word[] = [
  ["lists(D)", "lists of members of D"],
  ["bags(D)", "lists without order"],
  ["grids(D)", "rows of one length"],
  ["permutations", "orders of 1 to n"],
  ["trees", "bags of edges"],
  ["graphs", "bags of edges"],
  ["digraphs", "bags of pairs (from, to)"],
  ["dags", "digraphs with no cycle"],
];

export const FUNCTIONS: Word[] = [
  ["len(a)", "the number of items"],
  ["sum(a)", "their sum"],
  ["min(a)", "the least"],
  ["max(a)", "the greatest"],
  ["gcd(a)", "their greatest common divisor"],
  ["xor(a)", "their XOR"],
  ["mex(a)", "the least number that is missing"],
  ["any(a)", "whether one holds"],
  ["all(a)", "whether each holds"],
  ["sorted(a)", "in rising order"],
  ["reversed(a)", "from the end"],
  ["distinct(a)", "each item once"],
  ["count(a, x)", "how often x occurs"],
  ["counts(a)", "how often each item occurs"],
  ["runs(a)", "the runs of equal items"],
  ["places(a, x)", "the indices of x"],
  ["replaced(a, i, x)", "with x at the index i"],
  ["transposed(grid)", "the columns"],
  ["product(sets)", "each way to pick one of each"],
  ["abs(n)", "without its sign"],
  ["isqrt(n)", "the square root, rounded down"],
  ["popcount(n)", "the number of 1 bits"],
  ["lowbit(n)", "the lowest 1 bit"],
  ["highbit(n)", "the highest 1 bit"],
  ["ctz(n)", "the 0 bits at the end"],
  ["bitlen(n)", "the number of bits"],
  ["is_prime(n)", "whether n is prime"],
  ["primes(n)", "the primes up to n"],
  ["divisors(n)", "the divisors"],
  ["digits(n)", "the decimal digits"],
  ["powers(k, n)", "the powers of k up to n"],
  ["vertices(g)", "0 and the ends of the edges"],
  ["degree(g, v)", "the number of edges at v"],
  ["neighbours(g, v)", "the vertices beside v"],
  ["path(g, u, v)", "the vertices from u to v"],
  ["component(g, v)", "the edges connected to v"],
];

export function nameOf([usage]: Word): string {
  return usage.replace(/\(.*/, "");
}
