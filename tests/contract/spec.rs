//! A change to the spec shows up in review, as a change to `openapi.json`.

use gridhall_test_support::*;

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/contract/openapi.json");

#[test]
fn the_spec_is_that_of_the_snapshot() {
    let spec = Hall::start().get("/openapi.json").ok();
    // A line for each path and each schema keeps the file short, and its changes easy to place.
    let lines = |members: &Value| {
        let lines = members.as_object().unwrap().iter().map(|(name, value)| format!("{}: {value}", json!(name)));
        lines.collect::<Vec<_>>().join(",\n")
    };
    let text = format!(
        "{{\"paths\": {{\n{}\n}}, \"schemas\": {{\n{}\n}}}}\n",
        lines(&spec["paths"]),
        lines(&spec["components"]["schemas"])
    );
    if std::env::var_os("GRIDHALL_UPDATE_SNAPSHOT").is_some() {
        std::fs::write(SNAPSHOT, &text).unwrap();
    }
    let snapshot = std::fs::read_to_string(SNAPSHOT).unwrap();
    for (line, expected) in text.lines().zip(snapshot.lines()) {
        assert_eq!(line, expected, "if this is meant, run again with GRIDHALL_UPDATE_SNAPSHOT=1");
    }
}
