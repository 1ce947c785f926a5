//! The largest files that are read. Each limit is far above real use.

const MEGABYTE: u64 = 1_000_000;

pub(super) const MAX_BOARD_BYTES: u64 = 256 * MEGABYTE;
pub(super) const MAX_CHAIN_BYTES: u64 = 1_000 * MEGABYTE;
/// JSON, YAML and TOML take many times their size in memory.
pub(super) const MAX_TREE_BYTES: u64 = 64 * MEGABYTE;
pub(super) const MAX_UNPACKED_BYTES: u64 = 128 * MEGABYTE;
pub(super) const MAX_LINE_BYTES: u64 = 16 * MEGABYTE;
pub(super) const MAX_NESTING: usize = 32;
/// Values that YAML anchors and aliases may copy.
pub(super) const MAX_COPIED_VALUES: usize = 100_000;
/// Cells of a workbook, with the empty ones between them.
pub(super) const MAX_CELLS: u64 = 4_000_000;
pub(super) const MAX_STATES: usize = 50_000_000;
/// States that a file claims and no entry mentions.
pub(super) const MAX_UNMENTIONED_STATES: usize = 1_000_000;
/// A file with more lines or keys that mean nothing is taken not to be a board.
pub(super) const MAX_UNUSED: usize = 1_000;

/// The error for something larger than `limit` bytes.
pub(super) fn too_large(what: &str, limit: u64) -> crate::Error {
    crate::Error::limit(format!("{what} is larger than the limit of {} MB", limit / MEGABYTE))
        .fix("check that this is the right file")
}
