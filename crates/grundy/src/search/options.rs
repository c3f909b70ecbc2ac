//! The forms in which rules may give an option.

/// An option, or a move that was found, with the user's own name for it.
///
/// A move whose option had no label comes back with `()`.
///
/// ```
/// use grundy::{Labelled, WinSolver};
///
/// let mut game = WinSolver::new(|&heap: &u32| {
///     (1..=heap.min(3)).map(move |take| Labelled(format!("take {take}"), heap - take))
/// });
/// assert_eq!(game.winning_moves(&10)?, [Labelled("take 2".to_owned(), 8)]);
/// # Ok::<(), grundy::SolveError<u32>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Labelled<L, T>(pub L, pub T);

/// An option that leaves any number of positions: a list of them, which may be [`Labelled`].
pub trait Sum {
    /// The type of a position.
    type Position;
    /// `()` if it has none.
    type Label;
    /// The positions, one by one.
    type Parts: Iterator<Item = Self::Position>;

    /// Its label and its positions.
    fn open(self) -> Labelled<Self::Label, Self::Parts>;
}

impl<T: IntoIterator> Sum for T {
    type Position = T::Item;
    type Label = ();
    type Parts = T::IntoIter;

    fn open(self) -> Labelled<(), T::IntoIter> {
        Labelled((), self.into_iter())
    }
}

impl<L, T: IntoIterator> Sum for Labelled<L, T> {
    type Position = T::Item;
    type Label = L;
    type Parts = T::IntoIter;

    fn open(self) -> Labelled<L, T::IntoIter> {
        Labelled(self.0, self.1.into_iter())
    }
}

/// An option that leaves one position: `p` or `[p]`, which may be [`Labelled`].
pub trait Step<P> {
    /// `()` if it has none.
    type Label;

    /// Its label and its position.
    fn open(self) -> Labelled<Self::Label, P>;
}

/// Where some of the options in `I` lead, with their labels.
pub(super) type Moves<I, P> = Vec<Labelled<<<I as IntoIterator>::Item as Step<P>>::Label, P>>;

impl<P> Step<P> for P {
    type Label = ();

    fn open(self) -> Labelled<(), P> {
        Labelled((), self)
    }
}

impl<P> Step<P> for [P; 1] {
    type Label = ();

    fn open(self) -> Labelled<(), P> {
        let [position] = self;
        Labelled((), position)
    }
}

impl<L, P> Step<P> for Labelled<L, P> {
    type Label = L;

    fn open(self) -> Self {
        self
    }
}

impl<L, P> Step<P> for Labelled<L, [P; 1]> {
    type Label = L;

    fn open(self) -> Labelled<L, P> {
        let Self(label, [position]) = self;
        Labelled(label, position)
    }
}

/// An option that scores: `(gain, p)`, which may be [`Labelled`].
pub trait ScoredStep<P> {
    /// `()` if it has none.
    type Label;

    /// Its label, its gain and its position.
    fn open(self) -> Labelled<Self::Label, (i64, P)>;
}

impl<P> ScoredStep<P> for (i64, P) {
    type Label = ();

    fn open(self) -> Labelled<(), Self> {
        Labelled((), self)
    }
}

impl<L, P> ScoredStep<P> for Labelled<L, (i64, P)> {
    type Label = L;

    fn open(self) -> Self {
        self
    }
}
