//! Enums that authors and players spell freely: `JuryRig`, `jury-rig` and `JURY_RIG` are one value.

use std::borrow::Cow;

/// Lower-case ASCII letters and digits only, so that spellings can be compared.
pub fn squash(text: &str) -> String {
    letters(&in_ascii(text)).collect()
}

fn in_ascii(text: &str) -> Cow<'_, str> {
    deunicode::deunicode_with_tofu_cow(text, "")
}

fn letters(ascii: &str) -> impl Iterator<Item = char> {
    ascii.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase())
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= 4)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// Declares an enum whose values are written as their first name and read from any of them.
macro_rules! spelled_enum {
    (
        $(#[$meta:meta])*
        $name:ident, $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $first:literal $(| $other:literal)*),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, schemars::JsonSchema)]
        #[schemars(extend("x-kind" = $what, "x-spellings" = [$([$first $(, $other)*]),+]))]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $first)] $variant),+
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $first),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                const SPELLINGS: &[(&str, $name)] =
                    &[$(($first, $name::$variant) $(, ($other, $name::$variant))*),+];
                $crate::rules::spelling::lookup(text, SPELLINGS).ok_or_else(|| {
                    let names: Vec<_> = Self::ALL.iter().map(|value| value.name()).collect();
                    format!("\"{text}\" is not {}; use one of {}", $what, names.join(", "))
                })
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use spelled_enum;

/// The value that `text` spells, whatever its case, accents and punctuation.
pub fn lookup<T: Copy>(text: &str, spellings: &[(&str, T)]) -> Option<T> {
    let exact = spellings.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let loose = || {
        let wanted = squash(text);
        spellings.iter().find(|(name, _)| letters(&in_ascii(name)).eq(wanted.chars()))
    };
    exact.or_else(loose).map(|(_, value)| *value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_count_for_nothing_on_either_side() {
        let spellings = [("Jötunheim", 1), ("The Roots", 2)];
        for typed in ["Jötunheim", "JÖTUNHEIM", "Jotunheim", "jotun-heim", "Jo\u{308}tunheim"] {
            assert_eq!(lookup(typed, &spellings), Some(1), "{typed}");
        }
        assert_eq!(lookup("the_röots", &spellings), Some(2));
        assert_eq!(lookup("jtunheim", &spellings), None);
    }
}
