//! The server as its players meet it, over links held in memory.
