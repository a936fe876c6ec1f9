fn main() -> std::process::ExitCode {
    gridhall::main()
}
