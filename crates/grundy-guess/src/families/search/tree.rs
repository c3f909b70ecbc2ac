//! Joining partial fits: a short list of rules, or one test with such a list on either side.

use super::clues::{Candidate, Clues, Shelf};
use super::mask::{self, Mask, WORDS};
use super::pool::Pool;
use crate::families::recursion::{Action, DecisionList};
use crate::tuning::tree::{
    CLUES_UNDER_A_ROOT, COMPLETION_MERIT, GREEDY, LISTS_KEPT, ROOTS, WIDTHS, WORK_PER_TERM,
};
use grundy_formula::Term;

#[derive(Clone, Copy)]
struct Rule {
    test: usize,
    is_negated: bool,
    answer: Candidate,
    rows: Mask,
    size: usize,
    /// In bits: how unlikely it is to be right on all its rows by chance, less its own length.
    merit: f64,
}

#[derive(Clone)]
struct List {
    rules: Vec<Rule>,
    otherwise: Candidate,
    size: usize,
}

struct Learner<'a> {
    clues: &'a Clues<'a>,
    pool: &'a Pool,
    /// log₂ of each factorial.
    factorials: Vec<f64>,
    /// How many items of each shelf are in use.
    reach: usize,
    may_recur: bool,
    work_left: usize,
}

/// Rules that give the whole sample, the shortest first.
pub fn learn(clues: &Clues<'_>, pool: &Pool, terms: usize) -> Vec<DecisionList> {
    let all = clues.sample.all;
    let mut factorials: Vec<f64> = vec![0.0];
    for count in 1..=all.count() {
        factorials.push(factorials[count - 1] + (count as f64).log2());
    }
    let mut learner =
        Learner { clues, pool, factorials, reach: usize::MAX, may_recur: false, work_left: 0 };
    let mut found: Vec<DecisionList> = Vec::new();
    let mut shortest = usize::MAX;
    // Apart, since a recurrence may turn out too slow, and must not crowd out the rest.
    for may_recur in [false, true] {
        (learner.may_recur, learner.work_left) = (may_recur, terms * WORK_PER_TERM / 4);
        let lists = learner.lists(all, &WIDTHS, shortest);
        shortest = shortest.min(lists.first().map_or(usize::MAX, |list| list.size));
        found.extend(lists.iter().take(LISTS_KEPT).map(|list| learner.rules(list)));
    }

    (learner.reach, learner.may_recur, learner.work_left) =
        (CLUES_UNDER_A_ROOT, false, terms * WORK_PER_TERM / 2);
    for root in 0..clues.tests.items.len().min(ROOTS) {
        let (inside, size) = (clues.tests.rows(root), usize::from(clues.tests.sizes[root]));
        let mut sides = [inside, all & !inside];
        let is_swapped = sides[0].count() < sides[1].count();
        // The larger side is the likelier to fail.
        sides.rotate_left(is_swapped.into());
        let Some(larger) =
            learner.lists(sides[0], &GREEDY, shortest.saturating_sub(size)).into_iter().next()
        else {
            continue;
        };
        let room = shortest.saturating_sub(size + larger.size);
        let Some(smaller) = learner.lists(sides[1], &GREEDY, room).into_iter().next() else {
            continue;
        };
        shortest = shortest.min(size + larger.size + smaller.size + 4);
        if let [Some(larger), Some(smaller)] =
            [larger, smaller].map(|list| learner.rules(&list).closed())
        {
            let whole = learner.test(root, is_swapped).select(larger, smaller);
            found.push(DecisionList { tested: Vec::new(), otherwise: Action::Value(whole) });
        }
    }
    found
}

impl Learner<'_> {
    /// Lists below the size `room` that are right on `rows`, the shortest first.
    fn lists(&mut self, rows: Mask, widths: &[usize], mut room: usize) -> Vec<List> {
        let mut found: Vec<List> = Vec::new();
        if self.work_left == 0 {
            return found;
        }
        let mut answers = self.best_answers(&self.clues.values, rows);
        if self.may_recur {
            answers.extend(self.best_answers(&self.clues.recursions, rows));
        }
        for &(otherwise, size, right) in &answers {
            if right == rows && size < room {
                found.push(List { rules: Vec::new(), otherwise, size });
                room = size;
            }
        }
        if let Some((&width, deeper)) = widths.split_first() {
            let mut rules: Vec<Rule> = Vec::new();
            for &(answer, size, right) in answers.iter().filter(|answer| answer.2 != rows) {
                let rests = answers.iter().map(|other| (rows & !other.2, other.1));
                let completing: Vec<(Mask, usize)> =
                    rests.filter(|(rest, _)| (*rest & !right).is_empty()).collect();
                rules.extend(self.best_rules(rows, (answer, size, right), &completing, room));
            }
            rules.sort_by(|a, b| b.merit.total_cmp(&a.merit));
            let mut tried: Vec<Mask> = Vec::new();
            for rule in rules {
                if tried.len() == width || tried.contains(&rule.rows) {
                    continue;
                }
                tried.push(rule.rows);
                for mut list in
                    self.lists(rows & !rule.rows, deeper, room.saturating_sub(rule.size))
                {
                    list.rules.insert(0, rule);
                    list.size += rule.size;
                    // A little longer is kept too, in case the shortest holds only on the sample.
                    room = room.min(list.size + 3);
                    found.push(list);
                }
            }
        }
        found.sort_by_key(|list| list.size);
        found
    }

    /// Each with its size and the rows where it is right: the best of each size that is clearly
    /// better than all smaller ones, and the smallest answers, which are mostly constants.
    fn best_answers(
        &mut self,
        shelf: &Shelf<Candidate>,
        rows: Mask,
    ) -> Vec<(Candidate, usize, Mask)> {
        let (count, total) = (shelf.items.len().min(self.reach / 4), rows.count());
        self.spend(8 * count);
        let mut best: Vec<(usize, usize)> = Vec::new();
        let overlaps = shelf.overlaps(count, rows);
        let mut record: usize = 0;
        let mut start = 0;
        for same_size in shelf.sizes[..count].chunk_by(|a, b| a == b) {
            let (first, own) = (start, &overlaps[start..start + same_size.len()]);
            start += same_size.len();
            let scores = own.iter().map(|&right| right as usize).zip(first..);
            let most = own.iter().copied().fold(0, u32::max) as usize;
            if same_size[0] <= 2 {
                best.extend(scores.filter(|&(right, _)| right > 0));
            } else if most == total || most > record + (total - record) / 10 {
                best.extend(scores.filter(|&(right, _)| right == most).take(1));
            }
            record = best.iter().map(|&(right, _)| right).max().unwrap_or(0);
            if record == total {
                break;
            }
        }
        best.into_iter()
            .map(|(_, index)| {
                (shelf.items[index], shelf.sizes[index].into(), shelf.rows(index) & rows)
            })
            .collect()
    }

    /// The two rules of most merit that give `answer` only where it is `right`. `completing` has the
    /// rows that such a rule must take for one more answer to do the rest, and that answer's size.
    fn best_rules(
        &mut self,
        rows: Mask,
        (answer, answer_size, right): (Candidate, usize, Mask),
        completing: &[(Mask, usize)],
        room: usize,
    ) -> Vec<Rule> {
        let tests = &self.clues.tests;
        let count = tests
            .sizes
            .partition_point(|&size| usize::from(size) + answer_size + 2 < room)
            .min(self.reach);
        let wrong = rows & !right;
        let word = (0..WORDS).max_by_key(|&word| wrong.0[word].count_ones()).unwrap_or(0);
        let (total, right_count) = (rows.count(), right.count());
        let mut best: Vec<Rule> = Vec::new();
        let mut looked_at: usize = count;
        let (words, mut next) = (&tests.words[word][..count], 0);
        while let Some(test) = mask::next_unmixed(words, next, wrong.0[word]) {
            (next, looked_at) = (test + 1, looked_at + 16);
            let is_negated = words[test] & wrong.0[word] != 0;
            let covered = rows & if is_negated { !tests.rows(test) } else { tests.rows(test) };
            if !(covered & wrong).is_empty() {
                continue;
            }
            let size = usize::from(tests.sizes[test]) + answer_size + 1;
            let surprise =
                self.choices(total, covered.count()) - self.choices(right_count, covered.count());
            let merit = match completing.iter().find(|(needed, _)| (*needed & !covered).is_empty())
            {
                Some((_, last_size)) => COMPLETION_MERIT - 2.0 * (size + last_size) as f64,
                None => surprise - 2.0 * size as f64,
            };
            if merit > best.get(1).map_or(-4.0, |second| second.merit)
                && !covered.is_empty()
                && best.iter().all(|rule| rule.rows != covered)
            {
                best.push(Rule { test, is_negated, answer, rows: covered, size, merit });
                best.sort_by(|a, b| b.merit.total_cmp(&a.merit));
                best.truncate(2);
            }
        }
        self.spend(looked_at);
        best
    }

    /// log₂ of the number of ways to choose `chosen` of `count`.
    fn choices(&self, count: usize, chosen: usize) -> f64 {
        self.factorials[count] - self.factorials[chosen] - self.factorials[count - chosen]
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    fn test(&self, test: usize, is_negated: bool) -> Term {
        let plain = self.clues.tests.items[test].term(self.pool);
        if is_negated {
            plain.negated()
        } else {
            plain
        }
    }

    fn rules(&self, list: &List) -> DecisionList {
        let tested = list
            .rules
            .iter()
            .map(|rule| (self.test(rule.test, rule.is_negated), rule.answer.action(self.pool)));
        DecisionList { tested: tested.collect(), otherwise: list.otherwise.action(self.pool) }
    }
}
