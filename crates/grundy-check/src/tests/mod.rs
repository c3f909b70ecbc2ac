//! The checker against brute force.

mod arithmetic;
mod games;
mod unrolling;
mod widening;
