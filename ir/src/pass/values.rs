//! The types that a pass's options can have, and their text.

/// A type whose values can be given to a pass as text.
pub trait OptionValue: Sized {
    /// Reads a value. An option that is named without one gets the empty text.
    fn parse(text: &str) -> Option<Self>;

    /// The text that [`Self::parse`] reads back.
    fn text(&self) -> String;

    /// What an error says that the option takes, such as "a whole number".
    fn expected() -> String;
}

/// An enum that is written as one of a few words. That makes it an [`OptionValue`].
pub trait Choice: Copy + PartialEq + 'static {
    /// Every value, with its word.
    const CHOICES: &'static [(&'static str, Self)];
}

/// A place that holds any [`OptionValue`].
pub trait OptionField {
    /// Stores the value that the text gives, or says what was expected.
    fn set(&mut self, text: &str) -> Result<(), String>;

    /// The value as text.
    fn text(&self) -> String;
}

impl<T: OptionValue> OptionField for T {
    fn set(&mut self, text: &str) -> Result<(), String> {
        *self = T::parse(text).ok_or_else(T::expected)?;
        Ok(())
    }

    fn text(&self) -> String {
        OptionValue::text(self)
    }
}

impl<T: Choice> OptionValue for T {
    fn parse(text: &str) -> Option<Self> {
        T::CHOICES.iter().find(|(word, _)| *word == text).map(|&(_, value)| value)
    }

    fn text(&self) -> String {
        let (word, _) = T::CHOICES.iter().find(|(_, value)| value == self).expect("every value has a word");
        (*word).to_owned()
    }

    fn expected() -> String {
        let words: Vec<&str> = T::CHOICES.iter().map(|&(word, _)| word).collect();
        format!("one of {}", words.join(", "))
    }
}

impl OptionValue for bool {
    fn parse(text: &str) -> Option<Self> {
        match text {
            "" | "1" | "true" | "True" | "TRUE" => Some(true),
            "0" | "false" | "False" | "FALSE" => Some(false),
            _ => None,
        }
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn expected() -> String {
        "true or false".to_owned()
    }
}

macro_rules! parsed_by_from_str {
    ($($($ty:ty),+ => $expected:literal;)*) => {$($(
        impl OptionValue for $ty {
            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn text(&self) -> String {
                self.to_string()
            }

            fn expected() -> String {
                $expected.to_owned()
            }
        }
    )+)*};
}

parsed_by_from_str! {
    i32, i64 => "a whole number";
    u32, u64, usize => "a whole number that is not negative";
    f64 => "a number";
    String => "any text";
}

/// Written with commas between the items.
impl<T: OptionValue> OptionValue for Vec<T> {
    fn parse(text: &str) -> Option<Self> {
        text.split_terminator(',').map(|item| T::parse(item.trim())).collect()
    }

    fn text(&self) -> String {
        self.iter().map(OptionValue::text).collect::<Vec<_>>().join(",")
    }

    fn expected() -> String {
        format!("a list with commas, in which each item is {}", T::expected())
    }
}

/// `None` is the empty text.
impl<T: OptionValue> OptionValue for Option<T> {
    fn parse(text: &str) -> Option<Self> {
        if text.is_empty() { Some(None) } else { T::parse(text).map(Some) }
    }

    fn text(&self) -> String {
        self.as_ref().map_or_else(String::new, OptionValue::text)
    }

    fn expected() -> String {
        T::expected()
    }
}
