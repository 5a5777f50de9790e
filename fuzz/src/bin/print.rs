#![no_main]

marlstone_fuzz::target!(print);
