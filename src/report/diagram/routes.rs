//! The path of each arrow, and a place for its label that covers no node and no other label.

use std::f64::consts::TAU;

use super::graph::Arrow;
use super::placement::between;
use crate::report::chart::Font;
use crate::report::chart::canvas::{Area, Xy};
use crate::report::chart::palette::INK;

pub(super) const LABEL_FONT: Font = Font { size: 11.0, colour: INK, bold: false };
const LABEL_HEIGHT: f64 = 13.0;
/// How far the middle of an arrow may leave the straight line, in pixels, in order of liking.
const BENDS: [f64; 11] = [0.0, 15.0, -15.0, 28.0, -28.0, 44.0, -44.0, 62.0, -62.0, 84.0, -84.0];
const LOOP_RADIUS: f64 = 15.0;
/// The distance between the points of a path, in pixels.
const STEP: f64 = 4.0;

pub(super) struct ArrowPath {
    pub path: Vec<Xy>,
    /// `None` where there is no label, or no room for it.
    pub label: Option<Area>,
}

/// A route for each arrow between `nodes`, which are boxes with round ends.
pub(super) fn route(nodes: &[Area], arrows: &[Arrow]) -> Vec<ArrowPath> {
    let mut routes: Vec<ArrowPath> =
        arrows.iter().map(|_| ArrowPath { path: Vec::new(), label: None }).collect();
    // Short arrows have the least choice, so they go first. Loops take the room that is left.
    let mut order: Vec<usize> = (0..arrows.len()).collect();
    order.sort_by_key(|&index| match &arrows[index] {
        Arrow { from, to, .. } if from == to => u32::MAX,
        Arrow { from, to, .. } => distance(nodes[*from].centre(), nodes[*to].centre()) as u32,
    });
    for &index in &order {
        let Arrow { from, to, .. } = arrows[index];
        let is_two_way = arrows.iter().any(|back| (back.from, back.to) == (to, from));
        let choices: Vec<Vec<Xy>> = if from == to {
            (0..12).map(|hour| loop_path(nodes[from], f64::from(hour) / 12.0)).collect()
        } else {
            let bends = BENDS.into_iter().filter(|&bend| !is_two_way || bend > 0.0);
            bends.map(|bend| curve(nodes[from], nodes[to], bend)).collect()
        };
        let liking = if from == to { 0.01 } else { 2.0 };
        let cost = |rank: usize, path: &Vec<Xy>| {
            let others = nodes.iter().enumerate().filter(|(node, _)| ![from, to].contains(node));
            let hits = |node| path.iter().filter(|&&point| gap(node, point) < 9.0).count();
            let hits: usize = others.map(|(_, &node)| hits(node)).sum();
            let room = if from == to { 16.0 } else { 6.0 };
            20.0 * hits as f64 + crowding(path, &routes, room) + liking * rank as f64
        };
        routes[index].path = cheapest(choices, cost).unwrap_or_default();
    }
    for index in order.into_iter().filter(|&index| !arrows[index].label.is_empty()) {
        routes[index].label = label_place(nodes, &routes, index, &arrows[index].label);
    }
    routes
}

fn cheapest<T>(choices: Vec<T>, cost: impl Fn(usize, &T) -> f64) -> Option<T> {
    let costed =
        choices.into_iter().enumerate().map(|(rank, choice)| (cost(rank, &choice), choice));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// How many points of `path` are within about `room` of a route.
fn crowding(path: &[Xy], routes: &[ArrowPath], room: f64) -> f64 {
    let near = bounds(path.iter().copied()).inset(-room);
    let points = routes.iter().flat_map(|route| &route.path);
    let points: Vec<Xy> = points.copied().filter(|&point| holds(near, point)).collect();
    let is_close = |a: &&Xy| points.iter().any(|b| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < room);
    path.iter().filter(is_close).count() as f64
}

/// A place on the arrow: near its middle, and off the other arrows and all heads if that can be.
fn label_place(nodes: &[Area], routes: &[ArrowPath], own: usize, text: &str) -> Option<Area> {
    let (path, width) = (&routes[own].path, LABEL_FONT.width(text) + 4.0);
    let around = |&(x, y): &Xy| Area {
        left: x - width / 2.0,
        top: y - LABEL_HEIGHT / 2.0,
        width,
        height: LABEL_HEIGHT,
    };
    let is_free = |place: &Area| {
        let mut taken = nodes.iter().copied().chain(routes.iter().filter_map(|route| route.label));
        !taken.any(|area| overlap(area.inset(-1.5), *place))
    };
    let cost = |_, place: &Area| {
        let covered = |(index, route): (usize, &ArrowPath)| {
            let head = route.path.iter().rev().take(3);
            let line = route.path.iter().filter(|_| index != own);
            head.chain(line).filter(|&&point| holds(place.inset(-3.0), point)).count()
        };
        let covered: usize = routes.iter().enumerate().map(covered).sum();
        30.0 * covered as f64 + distance(place.centre(), path[path.len() * 9 / 20])
    };
    cheapest(path.iter().map(around).filter(is_free).collect(), cost)
}

/// The part of a parabola between two nodes' centres that lies outside both.
fn curve(from: Area, to: Area, bend: f64) -> Vec<Xy> {
    let (start, (dx, dy)) = (from.centre(), between(from.centre(), to.centre()));
    let length = dx.hypot(dy);
    let at = |t: f64| {
        let aside = 4.0 * t * (1.0 - t) * bend / length;
        (start.0 + t * dx + aside * dy, start.1 + t * dy - aside * dx)
    };
    outside(at, length, [from, to])
}

/// The part outside a node of a circle beside it, `turn` of the way round from the top.
fn loop_path(node: Area, turn: f64) -> Vec<Xy> {
    let ((x, y), (sin, cos)) = (node.centre(), (TAU * turn).sin_cos());
    let mut ray = (0..).map(|step| (x + f64::from(step) * sin, y - f64::from(step) * cos));
    let centre = ray.find(|&point| gap(node, point) >= 0.8 * LOOP_RADIUS).unwrap_or_default();
    let at = |t: f64| {
        let (sin, cos) = (TAU * (turn + 0.5 + t)).sin_cos();
        (centre.0 + LOOP_RADIUS * sin, centre.1 - LOOP_RADIUS * cos)
    };
    outside(at, TAU * LOOP_RADIUS, [node, node])
}

/// Evenly spaced points of a curve on 0 to 1, from where it leaves a node to where it meets one.
fn outside(at: impl Fn(f64) -> Xy, length: f64, ends: [Area; 2]) -> Vec<Xy> {
    let each_pixel = (0..=length as u32).map(|pixel| f64::from(pixel) / length);
    let mut clear = each_pixel.filter(|&t| ends.iter().all(|&node| gap(node, at(t)) > 1.0));
    let (first, last) = (clear.next().unwrap_or(0.0), clear.next_back().unwrap_or(1.0));
    let steps = ((last - first) * length / STEP).ceil().max(3.0);
    (0..=steps as u32).map(|step| at(first + (last - first) * f64::from(step) / steps)).collect()
}

/// The distance from a point to a node, which is negative inside it.
fn gap(node: Area, point: Xy) -> f64 {
    let (dx, dy) = between(node.centre(), point);
    let beyond = (dx.abs() - (node.width - node.height) / 2.0).max(0.0);
    (beyond * beyond + dy * dy).sqrt() - node.height / 2.0
}

pub(super) fn distance(from: Xy, to: Xy) -> f64 {
    let (dx, dy) = between(from, to);
    dx.hypot(dy)
}

fn holds(area: Area, (x, y): Xy) -> bool {
    (area.left..=area.right()).contains(&x) && (area.top..=area.bottom()).contains(&y)
}

fn overlap(a: Area, b: Area) -> bool {
    a.left < b.right() && b.left < a.right() && a.top < b.bottom() && b.top < a.bottom()
}

/// The smallest area that holds the points.
pub(super) fn bounds(points: impl IntoIterator<Item = Xy>) -> Area {
    let [mut left, mut top, mut right, mut bottom] = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
    for (x, y) in points {
        [left, top, right, bottom] = [left.min(x), top.min(y), right.max(x), bottom.max(y)];
    }
    Area { left, top, width: right - left, height: bottom - top }
}
