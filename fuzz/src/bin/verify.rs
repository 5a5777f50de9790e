#![no_main]

marlstone_fuzz::target!(verify);
