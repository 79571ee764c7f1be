//! Behaviour, tested through the real executable. One test target keeps linking quick.

mod catalog;
mod commands;
mod compile;
mod completions;
mod doctor;
mod eval;
mod events;
mod faults;
mod freshness;
mod hook_answers;
mod hook_input;
mod hosts;
mod install;
mod library;
mod lint;
mod profile;
mod pruning;
mod reported;
mod sandbox;
mod search;
mod settings;
mod stats;
mod store;
mod terminal;
mod toolbox;
mod tuning;
