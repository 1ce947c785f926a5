//! Simulated visits as pictures.

use super::board::heat_map::HeatMap;
use super::chart::Chart;
use super::terminal_board::terminal_board;
use crate::analysis::simulation::Simulation;
use crate::text::counted;

impl Simulation {
    /// A heat map of the [`visits`](Self::visits). It is blank if they were not counted.
    pub fn chart(&self) -> Chart {
        let title = format!(
            "Where {} were spent",
            counted(self.games as usize, &format!("simulated {}", self.unit()))
        );
        Chart::new(&HeatMap::new(&self.board, &self.visits_to_goal(), &title, self.caption()))
    }

    /// The same map as text. Without `coloured` it holds no escape codes.
    pub fn terminal_board(&self, coloured: bool) -> String {
        terminal_board(&self.board, &self.visits_to_goal(), self.caption(), coloured)
    }

    fn caption(&self) -> &'static str {
        match self.board.is_loop() {
            true => "Share of simulated turns that end on the square",
            false => "Turns begun on the square in one simulated game",
        }
    }

    fn visits_to_goal(&self) -> Vec<f64> {
        let mut means: Vec<f64> = self.visits.iter().map(|visits| visits.mean).collect();
        means.resize(self.board.square_count(), 0.0);
        means
    }
}
