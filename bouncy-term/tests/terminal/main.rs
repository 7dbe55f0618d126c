//! The viewer in a real pseudo-terminal.
#![cfg(unix)]

mod drawing;
mod help;
mod leaving;
mod pty;
mod table;
mod unsaved;

/// One red ball at rest in the middle of a black square.
const STILL: &str = r#"
title = "Still"
[world]
size = [400, 400]
gravity = [0, 0]
background = "black"
[[ball]]
position = [200, 200]
radius = 100
color = "red"
"#;

/// Every frame differs from the last.
const BUSY: &str = r#"
[world]
gravity = [0, 0]
collisions = false
[[spawn]]
count = 400
radius = 8
speed = 400
restitution = 1
"#;
