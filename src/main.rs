//! The `glasstty` command.

fn main() -> std::process::ExitCode {
    glasstty::internals::main()
}
