use gridhall_test_support::*;

#[test]
fn every_result_arrives_in_order_whatever_the_receiver_and_the_server_do() {
    let (database, receiver) = (Database::sqlite(), Receiver::start());
    let mut server =
        Process::start(&database.location, &format!("--api-key {API_KEY} --log-level debug {}", receiver.flags()));
    let options =
        json!({"kind": "omok", "mode": "online", "players": [{"token": ANN, "ref": "hidden-ref"}, {"token": BO}]});
    let mut public = String::new();
    for behaviour in [Behaviour::Refuse, Behaviour::Redirect, Behaviour::HangUp, Behaviour::Accept, Behaviour::Hang] {
        receiver.behave(behaviour);
        if behaviour != Behaviour::Hang {
            server.restart();
        }
        let attempts = receiver.attempts();
        for _ in 0..10 {
            let game = server.key().create(options.clone()).by(&server.token(ANN)).after("a1");
            game.ask("resign").ok();
            public += &["", "events", "stream?after=0", "record/sgf", "?format=text"]
                .map(|path| game.get(path).text())
                .concat();
            public += &game.by(&server.key()).get("stream").text();
        }
        eventually("it is tried", || receiver.attempts() > attempts);
    }
    // The post that hangs is given up after 10 s.
    receiver.behave(Behaviour::Accept);

    let results = server.results(&mut "0".into());
    eventually("all have arrived", || server.metric("webhook_owed") == 0.0);
    assert_eq!((results.len(), &results[0]["players"][0]["ref"]), (50, &json!("hidden-ref")));
    assert_eq!(without(&receiver.games().into(), &["now"]), without(&results.into(), &["now"]));
    for secret in [API_KEY, &WEBHOOK_SECRET[6..], "secret-path", ANN, "hidden-ref"] {
        assert!(!server.log().contains(secret) && !public.contains(secret), "{secret}");
    }
    assert!(!database.all_text().contains(API_KEY));
}

#[test]
fn secrets_are_checked_at_the_start_and_never_shown() {
    for flags in [
        "--api-key hidden",
        "--require-api-key",
        "--webhook-url http://127.0.0.1:1/hidden",
        "--webhook-url http://127.0.0.1:1/ --webhook-secret whsec_hidden",
        &format!("--webhook-url hidden --webhook-secret {WEBHOOK_SECRET}"),
        "--test-clock --database postgres://hidden@127.0.0.1:1/x",
    ] {
        let (code, _, errors) = run(&flags.split(' ').collect::<Vec<_>>(), "");
        assert!(code != 0 && errors.contains("--") && !errors.contains("hidden"), "{errors}");
    }
    let mut help = gridhall(&["--help"]);
    let help =
        help.envs(["API_KEY", "WEBHOOK_URL", "WEBHOOK_SECRET"].map(|name| (format!("GRIDHALL_{name}"), "hidden")));
    assert!(!String::from_utf8_lossy(&help.output().unwrap().stdout).contains("hidden"));
}
