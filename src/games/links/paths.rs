//! Where every article's path ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use hashbrown::HashSet;

use super::titles::Id;
use super::wiki::Wiki;
use crate::error::{Error, Result};

/// How a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathEnd {
    /// At the target, after this many links.
    Target(u32),
    /// In a loop that does not hold the target.
    Loop,
    /// At an article without a link, or whose link names no article.
    DeadEnd,
}

/// A loop that does not hold the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loop {
    /// Its member that comes first in the input.
    pub first: Id,
    /// The articles whose paths end in it, its own members included.
    pub catchment: u32,
}

/// The paths of all articles. Each stops at the target.
#[non_exhaustive]
pub struct Paths<'a> {
    /// The number of articles at each distance from the target, which is itself at 0.
    pub at_distance: Vec<usize>,
    /// The number of articles whose paths end in a loop.
    pub in_loops: usize,
    /// The number of articles whose paths stop short.
    pub dead_ends: usize,
    pub(crate) wiki: &'a Wiki,
    pub(crate) target: Option<Id>,
    /// Why there is no target, for the questions that need one.
    no_target: Option<Error>,
    /// The largest catchment first.
    pub(crate) loops: Vec<Loop>,
    /// Indexed by [`Id`], as is `through`.
    ends: Vec<PathEnd>,
    through: Vec<u32>,
}

impl<'a> Paths<'a> {
    /// Peels off articles that nothing links to until only loops are left (Kahn's algorithm).
    /// Counts of paths flow forwards in that order, and ends flow backwards.
    pub(crate) fn new(wiki: &'a Wiki, target: Result<Id>) -> Self {
        let (target, no_target) = (target.as_ref().ok().copied(), target.err());
        let mut paths = Self {
            wiki,
            target,
            no_target,
            at_distance: Vec::new(),
            in_loops: 0,
            dead_ends: 0,
            loops: Vec::new(),
            ends: vec![PathEnd::DeadEnd; wiki.ids().len()],
            through: vec![1; wiki.ids().len()],
        };
        let mut incoming = vec![0u32; wiki.ids().len()];
        for next in wiki.articles().iter().filter_map(|&article| paths.next(article)) {
            incoming[next as usize] += 1;
        }
        let peeled = paths.peel(&mut incoming);
        paths.collect_loops(&mut incoming);
        for &article in peeled.iter().rev() {
            paths.ends[article as usize] = match paths.next(article).map(|next| paths.end_of(next))
            {
                Some(PathEnd::Target(distance)) => PathEnd::Target(distance + 1),
                Some(end) => end,
                None if Some(article) == target => PathEnd::Target(0),
                None => PathEnd::DeadEnd,
            };
        }
        paths.count_ends();
        paths
    }

    pub(crate) fn check_target(&self) -> Result<()> {
        self.no_target.clone().map_or(Ok(()), Err)
    }

    /// The article after this one on a path.
    fn next(&self, article: Id) -> Option<Id> {
        let link = self.wiki.first_link(article)?;
        (Some(article) != self.target && self.wiki.is_article(link)).then_some(link)
    }

    /// The articles outside loops, each before the one that it links to.
    fn peel(&mut self, incoming: &mut [u32]) -> Vec<Id> {
        let mut order = self.wiki.articles().to_vec();
        order.retain(|&article| incoming[article as usize] == 0);
        let mut done = 0;
        while let Some(&article) = order.get(done) {
            done += 1;
            let Some(next) = self.next(article) else { continue };
            self.through[next as usize] += self.through[article as usize];
            incoming[next as usize] -= 1;
            if incoming[next as usize] == 0 {
                order.push(next);
            }
        }
        order
    }

    /// After peeling, an article that is still linked to lies on a loop.
    fn collect_loops(&mut self, incoming: &mut [u32]) {
        for &first in self.wiki.articles() {
            if incoming[first as usize] == 0 {
                continue;
            }
            let members: Vec<Id> = self.loop_from(first).collect();
            let catchment = members.iter().map(|&member| self.through[member as usize]).sum();
            for &member in &members {
                incoming[member as usize] = 0;
                self.ends[member as usize] = PathEnd::Loop;
                self.through[member as usize] = catchment;
            }
            self.loops.push(Loop { first, catchment });
        }
        self.loops.sort_by_key(|found| Reverse(found.catchment));
    }

    fn count_ends(&mut self) {
        for &article in self.wiki.articles() {
            match self.end_of(article) {
                PathEnd::Target(distance) => {
                    let distance = distance as usize;
                    self.at_distance.resize(self.at_distance.len().max(distance + 1), 0);
                    self.at_distance[distance] += 1;
                }
                PathEnd::Loop => self.in_loops += 1,
                PathEnd::DeadEnd => self.dead_ends += 1,
            }
        }
    }

    pub(crate) fn end_of(&self, article: Id) -> PathEnd {
        self.ends[article as usize]
    }

    /// The number of paths that include the article, its own among them.
    pub(crate) fn through(&self, article: Id) -> u32 {
        self.through[article as usize]
    }

    /// The number of articles that reach the target, the target among them.
    pub fn reaching(&self) -> usize {
        self.at_distance.iter().sum()
    }

    /// The mean number of links of the paths that reach the target, if there is one.
    pub fn mean_distance(&self) -> Option<f64> {
        let links: usize = self.at_distance.iter().enumerate().map(|(d, count)| d * count).sum();
        self.target.map(|_| links as f64 / self.reaching() as f64)
    }

    /// The least distance within which half of them lie.
    pub(crate) fn median_distance(&self) -> Option<usize> {
        let half = self.reaching().div_ceil(2);
        let mut within = 0;
        self.at_distance.iter().position(|count| {
            within += count;
            within >= half
        })
    }

    pub(crate) fn longest_distance(&self) -> Option<usize> {
        self.at_distance.len().checked_sub(1)
    }

    /// The path of the first article at the longest distance.
    pub(crate) fn longest_path(&self) -> Vec<Id> {
        let farthest = self.longest_distance().map(|distance| PathEnd::Target(distance as u32));
        let start = self.wiki.articles().iter().find(|&&id| Some(self.end_of(id)) == farthest);
        successors(start.copied(), |&article| self.next(article)).collect()
    }

    /// The articles from `start` to the end of its path, or once round its loop.
    pub(crate) fn articles_from(&self, start: Id) -> Vec<Id> {
        let mut seen = HashSet::new();
        let path = successors(Some(start), |&article| self.next(article));
        path.take_while(|&article| seen.insert(article)).collect()
    }

    /// The members of the loop on which `first` lies.
    pub(crate) fn loop_from(&self, first: Id) -> impl Iterator<Item = Id> {
        successors(Some(first), move |&article| self.next(article).filter(|&next| next != first))
    }

    /// The `count` articles, the target apart, that most paths include. Ties keep the input's order.
    pub(crate) fn busiest(&self, count: usize) -> Vec<Id> {
        let mut best = BinaryHeap::new();
        for (place, &article) in self.wiki.articles().iter().enumerate() {
            let entry = (Reverse(self.through(article)), place, article);
            let is_beaten = best.len() == count && best.peek().is_none_or(|worst| entry > *worst);
            if !is_beaten && Some(article) != self.target {
                best.push(entry);
                if best.len() > count {
                    best.pop();
                }
            }
        }
        best.into_sorted_vec().into_iter().map(|(_, _, article)| article).collect()
    }
}

/// The path from one article to the target, to a dead end, or once round a loop.
pub struct ArticlePath<'a> {
    pub(crate) paths: &'a Paths<'a>,
    pub(crate) articles: Vec<Id>,
}

impl<'a> ArticlePath<'a> {
    pub(crate) fn new(paths: &'a Paths<'a>, start: Id) -> Self {
        Self { paths, articles: paths.articles_from(start) }
    }

    /// The articles in order, the first included.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.articles.iter().map(|&article| self.paths.wiki.title(article))
    }

    /// Whether the last article is the target.
    pub fn reaches_target(&self) -> bool {
        self.articles.last().copied() == self.paths.target
    }
}
