//! The `chutes` command.

fn main() -> std::process::ExitCode {
    chutes::run_command_line()
}
