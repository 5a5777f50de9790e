//! Guessing what a mistyped name meant.

/// `; did you mean 'x'?` for the nearest candidate, or nothing if none is near.
#[doc(hidden)]
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let distances = candidates.into_iter().map(|candidate| (strsim::osa_distance(name, candidate), candidate));
    let near = distances.filter(|&(distance, candidate)| distance <= name.len() / 3 + 1 || candidate.contains(name));
    near.min().map_or_else(String::new, |(_, candidate)| format!("; did you mean '{candidate}'?"))
}
