//! The listening socket, made ready for many long connections.

use std::io;
use std::net::TcpListener;

/// Room for players, beyond the watchers.
pub const SPARE_CONNECTIONS: usize = 25_000;

pub fn listen(address: &str) -> io::Result<TcpListener> {
    let listener = TcpListener::bind(address)?;
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const BACKLOG: i32 = 4096;
        rustix::net::listen(&listener, BACKLOG)?;
        // The usual soft limit of 1,024 files is far below --max-watchers.
        let most = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).ok();
    }
    #[cfg(target_os = "linux")]
    {
        // Connections inherit this. It drops a peer that has vanished or has stopped reading.
        const UNACKNOWLEDGED_MS: u32 = 60_000;
        rustix::net::sockopt::set_tcp_user_timeout(&listener, UNACKNOWLEDGED_MS).ok();
    }
    Ok(listener)
}
