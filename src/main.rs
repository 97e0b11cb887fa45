//! The `glasstty` command.

fn main() -> std::process::ExitCode {
    glasstty::run_command()
}
