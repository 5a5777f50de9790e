//! The dialect's operations.

mod declarations;
mod loops;
mod parallel;
mod synchronization;
mod target;
mod tasks;

pub use declarations::*;
pub use loops::*;
pub use parallel::*;
pub use synchronization::*;
pub use target::*;
pub use tasks::*;
