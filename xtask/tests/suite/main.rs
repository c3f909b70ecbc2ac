//! `cargo xtask`, as a process, in this workspace and in throwaway ones.

mod answers;
mod bundles;
mod c_route;
mod common;
mod formats;
mod judges;
mod judging;
mod kinds;
mod manual;
mod new;
mod own_workspace;
mod packages;
mod processes;
mod solvers;
mod stress;
mod web;
