//! The `glasstty` command.

#[allow(unsafe_code)]
fn main() -> std::process::ExitCode {
    // SAFETY: no other thread has been started.
    unsafe { glasstty::use_xlib_input_method() };
    glasstty::run_command()
}
