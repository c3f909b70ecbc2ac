//! Which probes a [scout](super::scout) tries for which block, and on which thread.
//!
//! Every bit that it finds stands for a real split. What it misses, the caller has to look for.

use super::probes::{aimed, Probes, WINDOW};
use super::scout::{Found, Plan, Scout, BLOCK, MOST_VALUES};
use std::ops::Range;
use std::sync::{mpsc, Arc};

/// Smaller heaps have too few splits.
const FIRST_HEAP: usize = 8 * BLOCK;

/// What the search knows of the game so far.
pub(super) struct Known<'a> {
    pub values: &'a [u16],
    /// A power of two above every value.
    pub bound: usize,
    pub rare: &'a [(u32, u16)],
    pub takes: &'a [usize],
}

/// The latest values, the heap after them, and what to try for the block after that heap's.
type Request = (Vec<u16>, usize, Plan);

/// The part of a [`SparseSpace`](super::SparseSpace)'s work that a second thread can do.
pub struct Helper {
    requests: mpsc::Receiver<Request>,
    answers: mpsc::Sender<Found>,
}

impl Helper {
    /// Works one block ahead of the search, until that is dropped. All that is hot is inlined here.
    #[inline(always)]
    pub fn run(self) {
        let mut scout = Scout::default();
        while let Ok((recent, end, plan)) = self.requests.recv() {
            scout.record(&recent, end);
            // Nobody waits for the last answer.
            let _ = self.answers.send(scout.look(end + BLOCK, &plan));
        }
    }
}

/// The search's end of the line to a helper. As a trait, it is in no bundle that has no helper.
trait Line {
    fn ask(&mut self, request: Request);
    /// `None` if the helper is gone.
    fn answer(&mut self) -> Option<Found>;
}

impl Line for (mpsc::Sender<Request>, mpsc::Receiver<Found>) {
    fn ask(&mut self, request: Request) {
        // A failure shows as no answer.
        let _ = self.0.send(request);
    }

    fn answer(&mut self) -> Option<Found> {
        self.1.recv().ok()
    }
}

#[derive(Default)]
pub(super) struct Lookahead {
    /// The rare heaps whose splits it tries for every value, by their places in their list.
    pub rare_tried: Range<usize>,
    block: Range<usize>,
    found: Found,
    scout: Scout,
    /// Empty until it is taken for the present mask.
    aim: Arc<Vec<Probes>>,
    /// The latest probes for some rare heaps, by their places in the list.
    plans: Vec<(Range<usize>, Arc<Probes>)>,
    helper: Option<Box<dyn Line>>,
    /// The block that the helper is at, or 0 if that is of no use now, and where its probes end.
    asked: Option<(usize, usize)>,
}

impl Lookahead {
    pub fn helper(&mut self) -> Helper {
        let ((asking, requests), (answers, answered)) = (mpsc::channel(), mpsc::channel());
        self.helper = Some(Box::new((asking, answered)));
        self.asked = None;
        Helper { requests, answers }
    }

    /// Forgets the block and the aim, as the rare heaps or the frequent values may have changed.
    pub fn reset(&mut self) {
        (self.block, self.rare_tried, self.aim) = (0..0, 0..0, Arc::default());
        self.plans.clear();
        self.asked = self.asked.map(|_| (0, 0));
    }

    /// Starts a block at the next heap, if one is due and is worth it.
    #[inline(always)]
    pub fn advance(&mut self, known: &Known<'_>, can_be_rare: impl Fn(usize) -> bool) {
        let Known { values, bound, rare, takes } = *known;
        let start = values.len();
        if self.block.contains(&start) {
            return;
        }
        (self.block, self.rare_tried) = (0..0, 0..0);
        // Below half of what is split, so that the other part is never empty, nor the same.
        let most = takes.iter().copied().max().unwrap_or(start);
        let end = (start.saturating_sub(most) / 2).min(WINDOW.saturating_sub(most));
        if start % 8 != 0 || start < FIRST_HEAP || bound > MOST_VALUES || end <= 2 * BLOCK {
            return;
        }
        if self.aim.len() != bound {
            let highest = values[start - end..].iter().copied().max().unwrap_or(0);
            let wanted = (0..usize::from(highest)).filter(|&value| can_be_rare(value));
            self.aim = Arc::new(aimed(values, bound, 2 * BLOCK..end, takes, wanted));
        }
        let place = |heap: usize| rare.partition_point(|&(at, _)| (at as usize) < heap);
        let mut plan = |heaps: Range<usize>, aimed: Arc<Vec<Probes>>| {
            let places = place(heaps.start)..place(heaps.end);
            let known =
                self.plans.iter().find(|(own, _)| *own == places).map(|(_, probes)| probes.clone());
            let rare = known.unwrap_or_else(|| {
                let mut probes = Probes::default();
                rare[places.clone()]
                    .iter()
                    .for_each(|&(heap, value)| probes.add(&[heap as usize], value.into(), takes));
                self.plans.push((places, Arc::new(probes.clone())));
                Arc::new(probes)
            });
            Plan { rare, aimed }
        };
        let recent = &values[start.saturating_sub(WINDOW)..];

        // The helper lacks the latest block, so the probes that need that are always tried here.
        let mut helped: Option<(Found, usize)> = None;
        if let Some(helper) = &mut self.helper {
            helper.ask((recent.to_vec(), start, plan(2 * BLOCK..end, self.aim.clone())));
            if let Some((block, end)) = self.asked.replace((start + BLOCK, end)) {
                helped = helper.answer().filter(|_| block == start).map(|found| (found, end));
            }
        }
        let own = if helped.is_some() {
            plan(BLOCK..2 * BLOCK, Arc::default())
        } else {
            plan(BLOCK..end, self.aim.clone())
        };
        let (more, end) = helped.unwrap_or((Found::new(), end));
        self.scout.record(recent, start);
        self.found = self.scout.look(start, &own);
        self.found
            .iter_mut()
            .zip(more)
            .for_each(|(own, more)| *own = std::array::from_fn(|word| own[word] | more[word]));
        (self.block, self.rare_tried) = (start..start + BLOCK, place(BLOCK)..place(end));
    }

    /// The least value from `value` on that neither is `seen` nor comes from a probe, for this heap.
    #[inline(always)]
    pub fn first_missing(&self, heap: usize, mut value: usize, seen: &[bool]) -> usize {
        if self.block.contains(&heap) {
            let found = &self.found[heap - self.block.start];
            while let Some(word) = found.get(value / 64) {
                match (word >> (value % 64)).trailing_ones() as usize {
                    0 if seen.get(value) != Some(&true) => return value,
                    known => value += known.max(1),
                }
            }
        }
        value + seen[value..].iter().take_while(|&&is_seen| is_seen).count()
    }
}
