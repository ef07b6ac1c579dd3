//! The game that the page's tests play against: `yard [RECORDING]`.
//!
//! It prints the page's address. Each line of its input is the length of one more tick, in seconds.

mod game;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use wile_debug::{Debugger, Recorder};

const FRAME: Duration = Duration::from_millis(10);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut yard, mut debugger) = (game::Yard::new()?, Debugger::serve(0)?);
    let mut recorder = std::env::args_os().nth(1).map(Recorder::create).transpose()?;
    yard.tick(0.0)?;
    println!("{}", debugger.url());

    let (sender, lines) = channel();
    std::thread::spawn(move || std::io::stdin().lines().try_for_each(|line| sender.send(line)));
    loop {
        if debugger.update(&mut yard.ai) == 0.0 {
            std::thread::sleep(FRAME);
            continue;
        }
        match lines.recv_timeout(FRAME) {
            Ok(line) => {
                yard.tick(line?.parse()?)?;
                recorder.iter_mut().try_for_each(|recorder| recorder.record(&mut yard.ai))?;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
