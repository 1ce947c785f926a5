//! The heading of a chain's tables: the chain, where it stops, and where its tokens start.

use serde_json::json;

use crate::analysis::{FirstPassage, Tokens};
use crate::formats::table::{Cell, Subject, Table};
use crate::markov::members;
use crate::markov::mix::Mix;
use crate::markov::named::MarkovChain;
use crate::note::{Note, NoteKind};
use crate::tables::contest::{Clock, Contest, Describe};
use crate::text::{alternatives, counted, listed};

pub(crate) fn of_chain(chain: &MarkovChain) -> Subject {
    let (states, transitions) = (chain.states(), chain.chain.entries());
    Subject::new(
        &chain.name,
        [counted(states, "state"), counted(transitions, "transition")],
        [
            ("name", json!(chain.name)),
            ("states", json!(states)),
            ("transitions", json!(transitions)),
        ],
    )
}

pub(crate) fn of_passage(question: &FirstPassage) -> Subject {
    let mut subject = of_chain(question.source);
    let stopped = &question.stopped;
    let target = stopped.is_targeted.then(|| question.source.names_of(members(&stopped.target)));
    subject.phrases.push(match &target {
        Some(target) => format!("until {}", alternatives(target)),
        None => "until absorbed".into(),
    });
    subject.settings.insert("target".into(), json!(target));
    subject
}

pub(crate) fn of_tokens(tokens: &Tokens) -> Subject {
    let mut subject = of_passage(tokens.question);
    let names = tokens.question.source.names_of(tokens.starts.iter().copied());
    let are_alike = names.iter().all(|name| *name == names[0]);
    let from = format!("from {}", listed(&names[..if are_alike { 1 } else { names.len() }]));
    subject.phrases.push(match names.len() {
        1 => from,
        count => format!("{} {from}", counted(count, "player")),
    });
    subject.settings.insert("from".into(), json!(names));
    subject
}

/// The chain, the `question` in a few words, and the start.
pub(crate) fn of_start(
    chain: &MarkovChain,
    question: Option<&str>,
    start: Option<&Mix>,
) -> Subject {
    let mut subject = of_chain(chain);
    subject.phrases.extend(question.map(String::from));
    let Some(start) = start else { return subject };
    let amounts: Vec<_> = start.amounts().map(|(state, n)| (chain.state_name(state), n)).collect();
    subject.phrases.push(match &amounts[..] {
        [(only, 1.0)] => format!("from {only}"),
        _ => format!("from {}", listed(amounts.iter().map(|(name, n)| format!("{n} in {name}")))),
    });
    let amounts = amounts.into_iter().map(|(name, amount)| (name, json!(amount)));
    subject.settings.insert("mix".into(), amounts.collect());
    subject
}

/// The heading of one of these subjects without the numbers of states and transitions.
#[cfg(feature = "report")]
pub(crate) fn without_sizes(mut subject: Subject) -> String {
    format!("{}: {}", subject.name, subject.phrases.split_off(2).join(", "))
}

/// Says where the chain starts, if nobody chose that.
pub(crate) fn assumed_start(chain: &MarkovChain, start: &Mix) -> Option<Note> {
    start
        .amounts()
        .next()
        .filter(|_| start.is_default)
        .map(|(state, _)| starting_from(chain, state))
}

fn starting_from(chain: &MarkovChain, state: usize) -> Note {
    let text = format!("starting from {}", chain.state_name(state));
    Note::new(NoteKind::Assumed, text).suggest("from", "STATE")
}

impl Table<'_> {
    pub(crate) fn about_chain(self, chain: &MarkovChain) -> Self {
        self.headed(of_chain(chain), &chain.notes)
    }

    pub(crate) fn about_passage(self, question: &FirstPassage) -> Self {
        self.headed(of_passage(question), &question.source.notes)
    }
}

impl Contest for Tokens<'_> {}

impl Describe for Tokens<'_> {
    fn head<'t>(&self, table: Table<'t>) -> Table<'t> {
        let chain = self.question.source;
        let table = table.headed(of_tokens(self), &chain.notes);
        if !self.is_default_start {
            return table;
        }
        table.with_note(starting_from(chain, self.starts[0]))
    }

    fn seats(&self) -> Vec<[Cell; 2]> {
        let seat = |(&start, number): (&usize, usize)| {
            [format!("Player {number}").into(), self.question.source.state_name(start).into()]
        };
        self.starts.iter().zip(1..).map(seat).collect()
    }

    fn clock(&self) -> Clock {
        Clock::Steps
    }
}
