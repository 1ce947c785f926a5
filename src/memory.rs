//! Refusing work that memory cannot hold, since a failed allocation aborts the program.

use crate::error::{Error, Result};

/// Smaller needs are not worth a call to the system.
const LEAST_CHECKED_BYTES: f64 = 32e6;

/// Fails unless the system would grant `bytes` more. `what` is the subject of the message.
///
/// The trial allocation is never written to, so it takes no time and no real memory.
pub(crate) fn check_available(bytes: f64, what: &str) -> Result<()> {
    if bytes < LEAST_CHECKED_BYTES {
        return Ok(());
    }
    let mut trial: Vec<u8> = Vec::new();
    let granted = trial.try_reserve_exact(bytes as usize);
    // The optimiser may otherwise drop an unused allocation, and assume that it succeeded.
    std::hint::black_box(&mut trial);
    granted.map_err(|_| {
        let gigabytes = (bytes / 1e9).max(0.1);
        Error::limit(format!(
            "{what} needs about {gigabytes:.1} GB of memory, which is not available"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_the_address_space_is_refused_with_its_size() {
        assert!(check_available(4e7, "this").is_ok());
        let error = check_available(1e18, "this").unwrap_err();
        assert!(error.message().contains("1000000000.0 GB"), "{error}");
    }
}
