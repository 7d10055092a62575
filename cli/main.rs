//! The `minefield` command.

/// A busy server spends about a quarter of its time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    minefield::main(minefield::game::Games::standard())
}
