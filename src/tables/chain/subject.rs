//! The heading of a chain's tables: the chain, where it stops, and where its tokens start.

use serde_json::json;

use crate::analysis::{FirstPassage, Tokens};
use crate::formats::table::{Cell, Subject, Table};
use crate::markov::members;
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
        let text = format!("starting from {}", chain.state_name(self.starts[0]));
        table.with_note(Note::new(NoteKind::Assumed, text).suggest("from", "STATE"))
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
