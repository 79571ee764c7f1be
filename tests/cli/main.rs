//! Behaviour, tested through the real executable. One test target keeps linking quick.

mod completions;
mod install;
mod sandbox;
