fn main() -> std::process::ExitCode {
    runehold::run()
}
