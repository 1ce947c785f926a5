//! A diagram, laid out and drawn.

use std::collections::BTreeSet;

use super::graph::{Arrow, Diagram, NodeKind};
use super::placement::{between, place};
use super::routes::{ArrowPath, LABEL_FONT, bounds, distance, route};
use crate::report::chart::Font;
use crate::report::chart::canvas::{Anchor, Area, Canvas, Figure, MARGIN, Xy};
use crate::report::chart::legend::{self, KeyEntry};
use crate::report::chart::palette::{self, INK, MUTED, PAPER};
use crate::text::counted;

const NODE_HEIGHT: f64 = 38.0;
/// The widest line of a node's name. A name that needs over two lines is given below the picture.
const NAME_WIDTH: f64 = 96.0;
/// The room between neighbouring nodes, beside that for a label.
const NODE_GAP: f64 = 62.0;
/// More moves than this are counted, not listed, when they cannot be shown in the picture.
const MAX_LISTED: usize = 40;

const KINDS: [(NodeKind, &str); 3] = [
    (NodeKind::Transient, "Transient"),
    (NodeKind::Recurrent, "Recurrent"),
    (NodeKind::Absorbing, "Absorbing"),
];

pub(super) struct StateDiagram {
    diagram: Diagram,
    /// The lines of each node's name.
    names: Vec<Vec<String>>,
    nodes: Vec<Area>,
    routes: Vec<ArrowPath>,
}

impl StateDiagram {
    pub fn new(mut diagram: Diagram) -> Self {
        let mut names = Vec::new();
        for (number, node) in (1..).zip(&diagram.nodes) {
            names.push(wrapped(&node.name).unwrap_or_else(|| {
                diagram.footnotes.push(format!("[{number}] {}", node.name));
                vec![Font::LABEL.fit(&node.name, NAME_WIDTH), format!("[{number}]")]
            }));
        }
        let width = |lines: &Vec<String>| (Font::LABEL.widest(lines) + 22.0).max(NODE_HEIGHT);
        let widths: Vec<f64> = names.iter().map(width).collect();
        let label = LABEL_FONT.widest(diagram.arrows.iter().map(|arrow| &arrow.label));
        let across = widths.iter().copied().fold(60.0, f64::max) + NODE_GAP + label;
        // Many arrows to a node need longer lines for their labels.
        let spread = (diagram.arrows.len() as f64 / names.len() as f64 / 3.0).clamp(1.0, 1.4);
        let pair = |arrow: &Arrow| (arrow.from.min(arrow.to), arrow.from.max(arrow.to));
        let links: BTreeSet<_> = diagram.arrows.iter().map(pair).filter(|(a, b)| a != b).collect();
        let area = |((x, y), width): (Xy, f64)| Area {
            left: x * spread * across - width / 2.0,
            top: y * spread * across.min(150.0),
            width,
            height: NODE_HEIGHT,
        };
        let places = place(names.len(), &Vec::from_iter(links));
        let nodes: Vec<Area> = places.into_iter().zip(widths).map(area).collect();
        let routes = route(&nodes, &diagram.arrows);
        Self { diagram, names, nodes, routes }
    }

    fn extent(&self) -> Area {
        let labels = self.routes.iter().filter_map(|route| route.label);
        let corners = |area: Area| [(area.left, area.top), (area.right(), area.bottom())];
        let paths = self.routes.iter().flat_map(|route| route.path.iter().copied());
        bounds(self.nodes.iter().copied().chain(labels).flat_map(corners).chain(paths)).inset(-10.0)
    }

    /// Says in words what the picture has no room for.
    fn write_footnotes(&self, canvas: &mut Canvas) {
        let Diagram { nodes, arrows, left_out, footnotes, .. } = &self.diagram;
        footnotes.iter().for_each(|line| canvas.paragraph(line, Font::AXIS));
        let is_bare = |(arrow, route): &(&Arrow, &ArrowPath)| {
            route.label.is_none() && !arrow.label.is_empty()
        };
        let bare = arrows.iter().zip(&self.routes).filter(is_bare).map(|(arrow, _)| arrow);
        for (heading, mut moves) in
            [("Not labelled", bare.collect()), ("Not drawn", Vec::from_iter(left_out))]
        {
            if moves.len() > MAX_LISTED {
                let most = Some(&moves[0].label).filter(|label| !label.is_empty());
                let most =
                    most.map(|label| format!(", none likelier than {label}")).unwrap_or_default();
                canvas.paragraph(
                    &format!("{heading}: {}{most}.", counted(moves.len(), "move")),
                    Font::AXIS,
                );
                continue;
            }
            moves.sort_by_key(|arrow| (arrow.from, arrow.to));
            for row in moves.chunk_by(|a, b| a.from == b.from).flat_map(|row| row.chunks(7)) {
                let name = |node: usize| Font::AXIS.fit(&nodes[node].name, 2.0 * NAME_WIDTH);
                let end = |arrow: &Arrow| match arrow.label.as_str() {
                    "" => name(arrow.to),
                    label => format!("{} ({label})", name(arrow.to)),
                };
                let ends = row.iter().copied().map(end).collect::<Vec<_>>().join(", ");
                canvas.paragraph(&format!("{heading}: {} → {ends}", name(row[0].from)), Font::AXIS);
            }
        }
    }
}

impl Figure for StateDiagram {
    fn heading(&self) -> [&str; 2] {
        [self.diagram.title, &self.diagram.subtitle]
    }

    fn draw(&self, canvas: &mut Canvas) {
        let extent = self.extent();
        canvas.width = canvas.width.max((extent.width + 2.0 * MARGIN).ceil());
        let is_used =
            |(kind, _): &(NodeKind, &str)| self.diagram.nodes.iter().any(|node| node.kind == *kind);
        let entry =
            |(kind, name)| KeyEntry::new(name, move |canvas, area| draw_node(canvas, area, kind));
        legend::key(canvas, KINDS.into_iter().filter(is_used).map(entry).collect());
        let (dx, dy) = between(extent.centre(), canvas.advance(extent.height).centre());
        let moved = |area: Area| Area { left: area.left + dx, top: area.top + dy, ..area };
        let arrows = || self.diagram.arrows.iter().zip(&self.routes);
        for (arrow, route) in arrows() {
            let path: Vec<Xy> = route.path.iter().map(|&(x, y)| (x + dx, y + dy)).collect();
            draw_arrow(canvas, &path, 0.9 + 1.1 * arrow.weight);
        }
        for (arrow, area) in
            arrows().filter_map(|(arrow, route)| Some((arrow, moved(route.label?))))
        {
            canvas.rectangle(area, PAPER);
            canvas.text(&arrow.label, area.centre(), Anchor::Middle, LABEL_FONT);
        }
        for ((node, &area), lines) in self.diagram.nodes.iter().zip(&self.nodes).zip(&self.names) {
            draw_node(canvas, moved(area), node.kind);
            let (x, y) = moved(area).centre();
            for (index, line) in lines.iter().enumerate() {
                let below = 13.0 * (index as f64 - (lines.len() - 1) as f64 / 2.0);
                canvas.text(line, (x, y + below), Anchor::Middle, Font::LABEL);
            }
        }
        self.write_footnotes(canvas);
    }
}

/// A name on one line or two, if it fits.
fn wrapped(name: &str) -> Option<Vec<String>> {
    let fitted =
        |line: &str| Some(Font::LABEL.fit(line, NAME_WIDTH)).filter(|fit| !fit.ends_with('…'));
    if let Some(line) = fitted(name) {
        return Some(vec![line]);
    }
    let breaks = name.match_indices([' ', '_', '-', ',', '/']).map(|(index, _)| index + 1);
    let halves = breaks.take(20).map(|index| name.split_at(index));
    let lines =
        halves.filter_map(|(first, second)| Some(vec![fitted(first.trim_end())?, fitted(second)?]));
    lines.min_by_key(|lines| Font::LABEL.widest(lines) as u32)
}

/// A box with round ends is a thick line. Each ring is painted over the one outside it.
fn draw_node(canvas: &mut Canvas, area: Area, kind: NodeKind) {
    let rings = match kind {
        NodeKind::Transient => &[(0.0, MUTED), (1.2, PAPER)][..],
        NodeKind::Recurrent => &[(0.0, palette::series(0)), (1.6, palette::RECURRENT)],
        NodeKind::Absorbing => &[(0.0, INK), (1.2, PAPER), (2.8, INK), (4.0, palette::ABSORBING)],
    };
    // The ends differ a little, since not every viewer draws a line of no length.
    let ((x, y), reach) = (area.centre(), ((area.width - area.height) / 2.0).max(0.1));
    for &(inset, colour) in rings {
        canvas.line([(x - reach, y), (x + reach, y)], area.height - 2.0 * inset, colour);
    }
}

fn draw_arrow(canvas: &mut Canvas, path: &[Xy], weight: f64) {
    const HEAD: f64 = 9.0;
    let [.., base, _, tip] = *path else { return };
    let ((dx, dy), scale) = (between(tip, base), HEAD / distance(tip, base));
    let barb = |side: f64| (tip.0 + scale * (dx - side * dy), tip.1 + scale * (dy + side * dx));
    canvas.line(&path[..path.len() - 2], weight, MUTED);
    canvas.polygon([tip, barb(0.42), barb(-0.42)], MUTED);
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;
    use crate::markov::named::MarkovChain;

    #[test]
    fn no_label_covers_another_or_a_node_and_no_move_is_lost() {
        for (states, moves) in [(1, 1), (6, 6), (30, 2), (32, 32)] {
            let is_move = |from: usize, to: usize| (7 * from + to) % states < moves;
            let entry = |(from, to)| f64::from(is_move(from, to)) / moves as f64;
            let matrix = Array2::from_shape_fn((states, states), entry);
            let figure =
                StateDiagram::new(Diagram::of(&MarkovChain::from_dense(matrix.view()).unwrap()));
            assert_eq!(figure.routes.len() + figure.diagram.left_out.len(), states * moves);
            let labels: Vec<Area> = figure.routes.iter().filter_map(|route| route.label).collect();
            assert!(moves > 2 || labels.len() == states * moves);
            let boxes = [labels, figure.nodes].concat();
            for (index, a) in boxes.iter().enumerate() {
                for b in &boxes[..index] {
                    let (dx, dy) = between(a.centre(), b.centre());
                    assert!(
                        2.0 * dx.abs() >= a.width + b.width
                            || 2.0 * dy.abs() >= a.height + b.height
                    );
                }
            }
        }
    }
}
