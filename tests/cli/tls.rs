use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use gridhall_test_support::*;

const REDIRECT: &[u8] = b"HTTP/1.1 308 Moved\r\nlocation: https://hall.test/\r\ncontent-length: 0\r\n\r\n";

#[test]
#[ignore = "needs openssl"]
fn a_private_certificate_is_trusted_only_by_ssl_cert_file() {
    let folder = tempfile::tempdir().unwrap();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split_whitespace()).current_dir(&folder).stderr(Stdio::null());
        command
    };
    let make = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=hall
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    assert!(openssl(make).status().unwrap().success());

    for (trusted, expected) in [(None, "certificate"), (Some("cert.pem"), "use --server https://hall.test")] {
        // It sends its input to the first client.
        let mut serve = openssl("s_server -accept 127.0.0.1:0 -cert cert.pem -key key.pem -naccept 1");
        let mut server = serve.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        server.stdin.as_ref().unwrap().write_all(REDIRECT).unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| line.strip_prefix("ACCEPT ").map(String::from)).unwrap();

        let mut client = gridhall(&["play", "omok", "--server", &format!("https://{address}")]);
        let output = client.envs(trusted.map(|name| ("SSL_CERT_FILE", folder.path().join(name)))).output().unwrap();
        server.kill().unwrap();
        server.wait().unwrap();

        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains(expected), "{errors}");
    }
}
