//! Where every article's path ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use hashbrown::HashSet;

use super::titles::Id;
use super::wiki::Wiki;

/// How a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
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
pub(crate) struct Paths<'a> {
    pub wiki: &'a Wiki,
    pub target: Option<Id>,
    /// The number of articles at each distance from the target, which is itself at 0.
    pub at_distance: Vec<usize>,
    pub in_loops: usize,
    pub dead_ends: usize,
    /// The largest catchment first.
    pub loops: Vec<Loop>,
    /// Indexed by [`Id`], as is `through`.
    fates: Vec<Fate>,
    through: Vec<u32>,
}

impl<'a> Paths<'a> {
    /// Peels off articles that nothing links to until only loops are left (Kahn's algorithm).
    /// Counts of paths flow forwards in that order, and fates flow backwards.
    pub fn new(wiki: &'a Wiki, target: Option<Id>) -> Self {
        let mut paths = Self {
            wiki,
            target,
            at_distance: Vec::new(),
            in_loops: 0,
            dead_ends: 0,
            loops: Vec::new(),
            fates: vec![Fate::DeadEnd; wiki.ids().len()],
            through: vec![1; wiki.ids().len()],
        };
        let mut incoming = vec![0u32; wiki.ids().len()];
        for next in wiki.articles().iter().filter_map(|&article| paths.next(article)) {
            incoming[next as usize] += 1;
        }
        let peeled = paths.peel(&mut incoming);
        paths.collect_loops(&mut incoming);
        for &article in peeled.iter().rev() {
            paths.fates[article as usize] = match paths.next(article).map(|next| paths.fate(next)) {
                Some(Fate::Target(distance)) => Fate::Target(distance + 1),
                Some(fate) => fate,
                None if Some(article) == target => Fate::Target(0),
                None => Fate::DeadEnd,
            };
        }
        paths.count_fates();
        paths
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
                self.fates[member as usize] = Fate::Loop;
                self.through[member as usize] = catchment;
            }
            self.loops.push(Loop { first, catchment });
        }
        self.loops.sort_by_key(|found| Reverse(found.catchment));
    }

    fn count_fates(&mut self) {
        for &article in self.wiki.articles() {
            match self.fate(article) {
                Fate::Target(distance) => {
                    let distance = distance as usize;
                    self.at_distance.resize(self.at_distance.len().max(distance + 1), 0);
                    self.at_distance[distance] += 1;
                }
                Fate::Loop => self.in_loops += 1,
                Fate::DeadEnd => self.dead_ends += 1,
            }
        }
    }

    pub fn fate(&self, article: Id) -> Fate {
        self.fates[article as usize]
    }

    /// The number of paths that include the article, its own among them.
    pub fn through(&self, article: Id) -> u32 {
        self.through[article as usize]
    }

    /// The number of articles that reach the target, the target among them.
    pub fn reaching(&self) -> usize {
        self.at_distance.iter().sum()
    }

    /// Over the articles that reach the target, as are the median and the longest.
    pub fn mean_distance(&self) -> Option<f64> {
        let links: usize = self.at_distance.iter().enumerate().map(|(d, count)| d * count).sum();
        self.target.map(|_| links as f64 / self.reaching() as f64)
    }

    /// The least distance within which half of them lie.
    pub fn median_distance(&self) -> Option<usize> {
        let half = self.reaching().div_ceil(2);
        let mut within = 0;
        self.at_distance.iter().position(|count| {
            within += count;
            within >= half
        })
    }

    pub fn longest_distance(&self) -> Option<usize> {
        self.at_distance.len().checked_sub(1)
    }

    /// The path of the first article at the longest distance.
    pub fn longest_path(&self) -> Vec<Id> {
        let farthest = self.longest_distance().map(|distance| Fate::Target(distance as u32));
        let start = self.wiki.articles().iter().find(|&&id| Some(self.fate(id)) == farthest);
        successors(start.copied(), |&article| self.next(article)).collect()
    }

    /// The articles from `start` to the end of its path, or once round its loop.
    pub fn path_from(&self, start: Id) -> Vec<Id> {
        let mut seen = HashSet::new();
        let path = successors(Some(start), |&article| self.next(article));
        path.take_while(|&article| seen.insert(article)).collect()
    }

    /// The members of the loop on which `first` lies.
    pub fn loop_from(&self, first: Id) -> impl Iterator<Item = Id> {
        successors(Some(first), move |&article| self.next(article).filter(|&next| next != first))
    }

    /// The `count` articles, the target apart, that most paths include. Ties keep the input's order.
    pub fn busiest(&self, count: usize) -> Vec<Id> {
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
