//! Limits by work and not by time, so that the same rules always get the same answer.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;

/// A budget takes steps from its parent, and asks the observer, about this many at a time.
const INSTALMENT: u64 = 1_000_000;

/// Is told in a few words what is being done, again and again. A `Break` cancels the work.
pub type Observer = Arc<dyn Fn(&str) -> ControlFlow<()> + Send + Sync>;

/// How many more steps some work may take. A step is about a nanosecond. A clone is the same budget.
///
/// The caller makes one, and each stage of the work takes a [`part`](Self::part) of it.
#[derive(Clone)]
pub struct Budget(Rc<Account>);

struct Account {
    /// The steps that it has taken from its parent, and not yet spent.
    at_hand: Cell<u64>,
    /// The steps that it may still take.
    allowance: Cell<u64>,
    parent: Option<Budget>,
    shared: Rc<Shared>,
}

struct Shared {
    observer: Observer,
    is_cancelled: Arc<AtomicBool>,
    activity: RefCell<String>,
    /// Each part gets this many times the steps that it asks for.
    generosity: f64,
}

/// A [`Budget`] is spent, or the work was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfWork;

impl Budget {
    /// The parts of a search are sized for about this many steps in all.
    pub const USUAL: u64 = 10_000_000_000;

    /// A budget of this many steps, which nobody watches.
    pub fn new(steps: u64) -> Self {
        Self::root(steps, 1.0, Arc::new(|_| ControlFlow::Continue(())))
    }

    /// Without `steps`, only the parts have limits. With more than [`USUAL`](Self::USUAL), the parts
    /// grow in proportion.
    pub fn watched(steps: Option<u64>, observer: Observer) -> Self {
        let generosity = steps.map_or(1.0, |steps| steps as f64 / Self::USUAL as f64);
        Self::root(steps.unwrap_or(u64::MAX), generosity.max(1.0), observer)
    }

    fn root(steps: u64, generosity: f64, observer: Observer) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = is_cancelled.clone();
        let observer: Observer = Arc::new(move |activity| {
            if flag.load(Ordering::Relaxed) || observer(activity).is_break() {
                flag.store(true, Ordering::Relaxed);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        let shared = Shared { observer, is_cancelled, activity: RefCell::default(), generosity };
        let (at_hand, allowance) = (Cell::new(0), Cell::new(steps));
        Self(Rc::new(Account { at_hand, allowance, parent: None, shared: Rc::new(shared) }))
    }

    /// A budget of at most this many steps, which all come out of this one.
    pub fn part(&self, steps: u64) -> Self {
        let (parent, shared) = (Some(self.clone()), self.0.shared.clone());
        let part =
            Self(Rc::new(Account { at_hand: 0.into(), allowance: 0.into(), parent, shared }));
        part.grant(steps);
        part
    }

    /// Adds steps to those that are left.
    pub fn grant(&self, steps: u64) {
        let steps = (steps as f64 * self.0.shared.generosity) as u64;
        self.0.allowance.set(self.0.allowance.get().saturating_add(steps));
    }

    /// Starts again with this many steps.
    pub fn reset(&self, steps: u64) {
        self.0.pay_back();
        self.0.allowance.set(0);
        self.grant(steps);
    }

    /// The steps that are left.
    pub fn left(&self) -> u64 {
        let Account { at_hand, allowance, parent, .. } = &*self.0;
        let more = allowance.get().min(parent.as_ref().map_or(u64::MAX, Self::left));
        if self.is_cancelled() {
            0
        } else {
            more.saturating_add(at_hand.get())
        }
    }

    /// Whether too little is left to start anything.
    pub fn is_spent(&self) -> bool {
        self.left() < INSTALMENT
    }

    /// Whether the caller's own budget is all but spent.
    pub fn is_whole_spent(&self) -> bool {
        self.0.parent.as_ref().map_or_else(|| self.left() < 8 * INSTALMENT, Self::is_whole_spent)
    }

    /// Takes steps off, unless there are too few.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), OutOfWork> {
        match self.0.at_hand.get().checked_sub(steps) {
            Some(rest) => self.0.at_hand.set(rest),
            None => self.spend_more(steps)?,
        }
        Ok(())
    }

    /// Takes steps off, or all that are left, so that the next [`spend`](Self::spend) fails.
    #[inline]
    pub fn charge(&self, steps: u64) {
        if self.spend(steps).is_err() {
            let _ = self.spend(self.left());
        }
    }

    #[cold]
    fn spend_more(&self, steps: u64) -> Result<(), OutOfWork> {
        let Account { at_hand, allowance, parent, shared } = &*self.0;
        let _ = (shared.observer)(&shared.activity.borrow());
        let left = self.left();
        if steps > left {
            return Err(OutOfWork);
        }
        let taken = steps.max(INSTALMENT).min(left) - at_hand.get();
        parent.as_ref().map_or(Ok(()), |parent| parent.spend(taken))?;
        allowance.set(allowance.get() - taken);
        at_hand.set(at_hand.get() + taken - steps);
        Ok(())
    }

    /// Tells the observer what is being done now.
    pub fn report(&self, activity: &str) {
        activity.clone_into(&mut self.0.shared.activity.borrow_mut());
        let _ = (self.0.shared.observer)(activity);
    }

    /// The observer, for work on other threads.
    pub fn observer(&self) -> Observer {
        self.0.shared.observer.clone()
    }

    /// Whether the observer has cancelled the work.
    pub fn is_cancelled(&self) -> bool {
        self.0.shared.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Account {
    fn pay_back(&self) {
        let unspent = self.at_hand.take();
        if let Some(Budget(parent)) = &self.parent {
            parent.at_hand.set(parent.at_hand.get().saturating_add(unspent));
        }
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.pay_back();
    }
}
