//! Going on past a failure, so that one run collects many.

use std::{
    env, fs,
    panic::{self, RefUnwindSafe},
    path::PathBuf,
    sync::{LazyLock, Mutex},
};

/// libFuzzer's own hook would abort.
static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    env::var_os("MARLSTONE_FINDINGS").map(PathBuf::from).inspect(|_| {
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(|it| format!("{}:{}", it.file(), it.line())).unwrap_or_default();
            *REPORT.lock().unwrap() = format!("{place}: {}", panic.payload_as_str().unwrap_or_default());
        }));
    })
});

static REPORT: Mutex<String> = Mutex::new(String::new());

/// Runs a check. If `MARLSTONE_FINDINGS` names a folder, a panic only leaves the input there.
pub fn check<Input: AsRef<[u8]> + RefUnwindSafe + ?Sized>(check: fn(&Input) -> bool, input: &Input, extension: &str) {
    let Some(folder) = &*FOLDER else {
        check(input);
        return;
    };
    if panic::catch_unwind(|| check(input)).is_ok() {
        return;
    }
    // Failures count as one if the words at their start agree, and the shortest input stands for them.
    let report = REPORT.lock().unwrap().clone();
    let (place, message) = report.split_once(": ").unwrap_or_default();
    let place = place.rsplit('/').take(3).collect::<Vec<_>>().join("-");
    let words = message.split(|it: char| !it.is_ascii_alphabetic()).filter(|word| word.len() > 2).take(7);
    let words: String = words.collect::<Vec<_>>().join("-").chars().take(100).collect();
    let [path, log] = [extension, "txt"].map(|extension| folder.join(format!("{place}-{words}.{extension}")));
    if !fs::metadata(&path).is_ok_and(|known| known.len() <= input.as_ref().len() as u64) {
        fs::write(path, input).and_then(|()| fs::write(log, report)).expect("the folder of findings is writable");
    }
}
