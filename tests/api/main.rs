//! The API, through a real server. With `GRIDHALL_TEST_POSTGRES` set, the same tests run on PostgreSQL.

mod back_end;
mod bots;
mod corpus;
mod damage;
mod keys;
mod limits;
mod lines;
mod lobby;
mod minesweeper;
mod neighbours;
mod offers;
mod online;
mod pages;
mod properties;
mod records;
mod rematch;
mod results;
mod simulation;
mod streams;
mod text;
mod time;
mod upgrading;
mod validation;
