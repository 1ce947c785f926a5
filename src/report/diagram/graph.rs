//! The nodes and arrows that a diagram shows, and its words.

use crate::formats::number;
use crate::markov::condensation::ClassGroup;
use crate::markov::named::MarkovChain;
use crate::text::{counted, grouped, listed};

/// More nodes than this cannot be read on a page.
const MAX_NODES: usize = 32;
/// A fraction with more characters is shown in decimals.
const LONGEST_FRACTION: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeKind {
    Transient,
    Recurrent,
    Absorbing,
}

pub(super) struct Vertex {
    pub name: String,
    pub kind: NodeKind,
}

pub(super) struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// From 0 to 1. A heavier arrow is thicker, and is kept where not all can be drawn.
    pub weight: f64,
}

pub(super) struct Diagram {
    pub title: &'static str,
    pub subtitle: String,
    pub nodes: Vec<Vertex>,
    pub arrows: Vec<Arrow>,
    /// The arrows for which there is no room.
    pub left_out: Vec<Arrow>,
    /// Lines below the picture.
    pub footnotes: Vec<String>,
}

impl Diagram {
    pub fn of(chain: &MarkovChain) -> Self {
        let (groups, links) = chain.chain.condensation(MAX_NODES);
        let size = counted(chain.states(), "state");
        let name = if chain.name().is_empty() { size } else { format!("{}: {size}", chain.name()) };
        let mut diagram = Self {
            title: "States and moves",
            subtitle: name,
            nodes: Vec::new(),
            arrows: Vec::new(),
            left_out: Vec::new(),
            footnotes: Vec::new(),
        };
        if chain.states() <= MAX_NODES {
            diagram.add_states(chain, &groups);
        } else {
            diagram.title = "Classes of states";
            diagram.subtitle += ", too many to draw. The states of a class all lead to each other.";
            groups.iter().for_each(|group| diagram.add_group(chain, group));
            let arrow = |(from, to)| Arrow { from, to, label: String::new(), weight: 0.5 };
            diagram.arrows = links.into_iter().map(arrow).collect();
        }
        diagram.thin();
        diagram
    }

    fn add_states(&mut self, chain: &MarkovChain, classes: &[ClassGroup]) {
        for (from, name) in chain.state_names().enumerate() {
            let class = classes.iter().find(|class| class.states.contains(&from));
            let kind = class.map_or(NodeKind::Transient, kind);
            self.nodes.push(Vertex { name, kind });
            let arrow = |(to, &weight): (usize, &f64)| Arrow {
                from,
                to,
                label: move_label(chain, from, to, weight),
                weight,
            };
            self.arrows.extend(chain.chain.row(from).map(arrow));
        }
    }

    fn add_group(&mut self, chain: &MarkovChain, group: &ClassGroup) {
        const NAMED: usize = 4;
        let name = match group.states[..] {
            [only] => chain.state_name(only),
            ref states => {
                let title = match group.classes {
                    1 => format!("Class of {}", chain.state_name(states[0])),
                    many => format!("{} classes", grouped(many as u64)),
                };
                let first = chain.names_of(states.iter().copied().take(NAMED));
                let more = (states.len() > NAMED).then(|| counted(states.len() - NAMED, "other"));
                let members = listed(first.into_iter().chain(more));
                self.footnotes.push(format!("{title}: {members}."));
                format!("{title}: {}", counted(states.len(), "state").replace(' ', "\u{a0}"))
            }
        };
        self.nodes.push(Vertex { name, kind: kind(group) });
    }

    /// Keeps the loops, each node's heaviest way out, and then the heaviest of the other arrows.
    fn thin(&mut self) {
        let mut room = (5 * self.nodes.len() / 2).max(30).saturating_sub(self.nodes.len());
        let mut has_way_out = vec![false; self.nodes.len()];
        self.arrows.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let is_extra = |arrow: &mut Arrow| {
            if arrow.from == arrow.to || !std::mem::replace(&mut has_way_out[arrow.from], true) {
                return false;
            }
            room.checked_sub(1).inspect(|&left| room = left).is_none()
        };
        self.left_out = self.arrows.extract_if(.., is_extra).collect();
    }
}

fn kind(group: &ClassGroup) -> NodeKind {
    match group.closed {
        false => NodeKind::Transient,
        true if group.states.len() == group.classes => NodeKind::Absorbing,
        true => NodeKind::Recurrent,
    }
}

pub(super) fn is_absorbing(chain: &MarkovChain, state: usize) -> bool {
    chain.chain.successors(state) == [state as u32]
}

/// A move's probability: a short fraction, or three digits of it or of its distance from 1.
pub(super) fn move_label(chain: &MarkovChain, from: usize, to: usize, probability: f64) -> String {
    let fraction = chain.exact.as_ref().map(|exact| exact.probability(from, to).to_string());
    if let Some(fraction) = fraction.filter(|text| text.len() <= LONGEST_FRACTION) {
        return fraction;
    }
    let rounded = |text: String| text.parse().unwrap_or(probability);
    match rounded(format!("{probability:.2e}")) {
        1.0 if chain.chain.successors(from).len() > 1 => match rounded(format!("{probability:.5}"))
        {
            1.0 => ">0.99999".into(),
            nearly => number::exact(nearly),
        },
        value => number::exact(value),
    }
}
